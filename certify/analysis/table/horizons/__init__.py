"""The result of many rounds at a level stake: its distribution, the reserve that it calls for, and its pace."""
