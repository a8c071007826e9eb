"""An analysis in the forms that people and programs read."""
