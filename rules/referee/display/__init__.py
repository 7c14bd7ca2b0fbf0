"""How a result is put to its readers: the headline, the compact style, and the explanation behind *Details*."""
