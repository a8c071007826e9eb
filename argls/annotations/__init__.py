"""What a person said about a text: corrections, comments and reviews, and their store."""
