"""The tagger as a torch network. Only training, adapting and a GPU need it."""
