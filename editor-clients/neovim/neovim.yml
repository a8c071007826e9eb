# The globals that selene may see.
base: lua51
globals:
  vim:
    any: true
