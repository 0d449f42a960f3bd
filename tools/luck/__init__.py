"""Makes the weights of `engine.par`, and the figures that put the ratings on one scale."""
