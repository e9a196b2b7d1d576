"""The ways to solve a round. Outside this folder only `engine` and `planner` may be imported."""
