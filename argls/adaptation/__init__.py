"""What a teacher has taught: corrections, their anchors and store, and what is learned."""
