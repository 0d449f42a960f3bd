"""The daily deal: the same cards for everyone in a server, one try each."""
