"""The side model: a larger encoder that finds the thesis and reads each sentence against it."""
