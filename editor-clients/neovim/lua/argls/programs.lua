-- Finds programs by absolute path only, since the working folder may hold students' files.
local M = {}

M.WINDOWS = vim.fn.has("win32") == 1

local function file_name(name)
  return M.WINDOWS and name .. ".exe" or name
end

local function is_absolute(folder)
  if M.WINDOWS then
    return folder:match("^%a:[/\\]") or folder:match("^[/\\][/\\]")
  end
  return vim.startswith(folder, "/")
end

--- Unlike exepath(), this passes over `.` and every other relative entry.
---@return string[] paths In the order of PATH.
function M.on_path(name)
  return vim
    .iter(vim.split(vim.env.PATH or "", M.WINDOWS and ";" or ":"))
    :filter(is_absolute)
    :map(function(folder)
      return vim.fs.joinpath(folder, file_name(name))
    end)
    :filter(M.exists)
    :totable()
end

--- Where a Python virtual environment keeps this program.
function M.in_environment(environment, name)
  return vim.fs.joinpath(environment, M.WINDOWS and "Scripts" or "bin", file_name(name))
end

function M.exists(path)
  return vim.fn.executable(path) == 1
end

return M
