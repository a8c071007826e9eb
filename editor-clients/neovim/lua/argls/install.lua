-- Installs the server from the clone that holds this plugin, into an environment of its own.
local messages = require("argls.messages")
local programs = require("argls.programs")
local server = require("argls.server")

local M = {}

-- The system's default comes first: the newest Python may have no onnxruntime yet.
local PYTHONS =
  { "python3", "python", "python3.13", "python3.12", "python3.11", "python3.14", "py" }
local IS_NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))"
local GET_PYTHON = "Python 3.11 or newer is needed. Get it from https://www.python.org/downloads/ "
  .. "or your package manager, restart Neovim, and run :Argls install again."
local GET_VENV = "Python could not make an environment. On Debian and Ubuntu, install python3-venv."

local running = false

local function home()
  return vim.fs.dirname(server.environment())
end

local function log_file()
  return vim.fs.joinpath(home(), "install.log")
end

--- Suspends the installation, and not the editor, until the command ends.
local function succeeds(command)
  local installation = coroutine.running()
  local resume = vim.schedule_wrap(function(result)
    assert(coroutine.resume(installation, result))
  end)
  -- `python -m` imports from the working folder, which must not be the essay's.
  local started, fault = pcall(vim.system, command, { cwd = home(), text = true }, resume)
  local result = started and coroutine.yield() or { stdout = "", stderr = tostring(fault) }
  local entry = ("$ %s\n%s%s"):format(table.concat(command, " "), result.stdout, result.stderr)
  vim.fn.writefile(vim.split(entry, "\n"), log_file(), "a")
  return result.code == 0 and result.signal == 0
end

local function find_python()
  for _, name in ipairs(PYTHONS) do
    for _, python in ipairs(programs.on_path(name)) do
      if succeeds({ python, "-c", IS_NEW_ENOUGH }) then
        return python
      end
    end
  end
end

---@return string? failure
local function install(clone)
  local environment = server.environment()
  local python = programs.in_environment(environment, "python")
  local see_log = " See " .. log_file()
  if not (pcall(vim.fn.mkdir, home(), "p") and pcall(vim.fn.writefile, {}, log_file())) then
    return ("Cannot write in %s."):format(home())
  end

  -- A longer message would stop at a prompt in an 80-column window, and the installation with it.
  messages.tell("Installing, 1 of 3: a Python environment")
  if not (programs.exists(python) and succeeds({ python, "-m", "pip", "--version" })) then
    local base = find_python()
    if not base then
      return GET_PYTHON
    elseif not succeeds({ base, "-m", "venv", "--clear", environment }) then
      return GET_VENV .. see_log
    end
  end

  messages.tell("Installing, 2 of 3: the server and its libraries")
  -- Windows cannot replace a program that runs.
  for _, client in ipairs(vim.lsp.get_clients({ name = "argls" })) do
    client:stop()
  end
  -- By path: the name argls on PyPI is not this project's.
  if not succeeds({ python, "-m", "pip", "install", "--no-input", clone }) then
    return "pip failed. It needs the network for the libraries." .. see_log
  end

  messages.tell("Installing, 3 of 3: a check of the model")
  if not succeeds({ programs.in_environment(environment, "argls"), "doctor" }) then
    return "The server is installed, but fails its check." .. see_log
  end
end

function M.run()
  local clone = server.clone()
  if not clone then
    return messages.warn("This plugin is not inside a clone of argls. See :help argls-install")
  elseif running then
    return messages.tell("The installation is still running.")
  end
  running = true
  coroutine.wrap(function()
    local failure = install(clone)
    running = false
    if failure then
      messages.warn(failure)
    else
      messages.tell("The server is installed.")
    end
    require("argls.buffers").offer_all()
  end)()
end

return M
