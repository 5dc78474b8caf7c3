"""The Markov chains of walkers, and the exact answers that follow from them."""
