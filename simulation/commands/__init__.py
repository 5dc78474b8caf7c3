"""The commands that draw nothing. Results go to standard output, everything else to standard error."""
