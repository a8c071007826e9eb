-- Where the server is, and how it is started.
local programs = require("argls.programs")

local M = {}

-- A link may stand for the plugin's folder, so the real path is the one that leads to the clone.
local THIS_FILE = vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2))

---@return string? folder The clone that holds this plugin; nil if the plugin was copied out of it.
function M.clone()
  local folder = vim.fn.fnamemodify(THIS_FILE, ":h:h:h:h:h")
  return vim.uv.fs_stat(vim.fs.joinpath(folder, "argls", "server", "main.py")) and folder or nil
end

--- The environment that `:Argls install` fills.
function M.environment()
  return vim.fs.joinpath(vim.fn.stdpath("data"), "argls", "venv")
end

---@return string? program
function M.find()
  local candidates = programs.on_path("argls")
  table.insert(candidates, 1, programs.in_environment(M.environment(), "argls"))
  local clone = M.clone()
  if clone then
    table.insert(candidates, programs.in_environment(vim.fs.joinpath(clone, ".venv"), "argls"))
  end
  return vim.iter(candidates):find(programs.exists)
end

---@return string[]? command The `cmd` that the user has set in place of the search.
function M.chosen_command()
  local command = vim.lsp.config.argls.cmd
  return type(command) == "table" and command or nil
end

function M.start(dispatchers)
  local program = assert(M.find(), "the argls server is not installed")
  -- Version managers' shims and Python itself read files in the working folder.
  return vim.lsp.rpc.start({ program, "serve" }, dispatchers, {
    cwd = vim.fs.dirname(program),
    env = vim.lsp.config.argls.cmd_env,
  })
end

return M
