"""Best play and the flow of probability through tables of deals.

Values go back, and probability goes forward, one size of the growing pool at a time. Every array holds numerators over
one denominator for its stage: in 64 bits where a bound proves that they fit, and otherwise as Python's integers.
"""
