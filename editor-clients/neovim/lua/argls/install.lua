-- Installs the server from the clone that holds this plugin, into an environment of its own.
local causes = require("argls.causes")
local messages = require("argls.messages")
local programs = require("argls.programs")
local server = require("argls.server")

local M = {}

-- The system's default comes first: the newest Python may have no onnxruntime yet.
local PYTHONS =
  { "python3", "python", "python3.13", "python3.12", "python3.11", "python3.14", "py" }
-- Which versions Windows' launcher is asked for, after its default.
local LAUNCHED = { "-3.13", "-3.12", "-3.11", "-3.14" }
local WHO_ARE_YOU = "import os, sys; assert sys.version_info >= (3, 11); "
  .. "print('3.%d' % sys.version_info[1], ascii(os.path.realpath(sys.executable)))"
local GET_PYTHON = "Python 3.11 or newer is needed. Get it from https://www.python.org/downloads/ "
  .. "or your package manager, restart Neovim, and run :Argls install again."

local running = false

local function home()
  return vim.fs.dirname(server.environment())
end

local function log_file()
  return vim.fs.joinpath(home(), "install.log")
end

--- Suspends the installation, and not the editor, until the command ends.
---@return boolean succeeded, string output
local function succeeds(command)
  local installation = coroutine.running()
  local resume = vim.schedule_wrap(function(result)
    assert(coroutine.resume(installation, result))
  end)
  -- `python -m` imports from the working folder, which must not be the essay's.
  local started, fault = pcall(vim.system, command, { cwd = home(), text = true }, resume)
  local result = started and coroutine.yield() or { stdout = "", stderr = tostring(fault) }
  local output = result.stdout .. result.stderr
  local entry = ("$ %s\n%s"):format(table.concat(command, " "), output)
  vim.fn.writefile(vim.split(entry, "\n"), log_file(), "a")
  return result.code == 0 and result.signal == 0, output
end

---@return string[][] commands
local function python_commands()
  local commands = {}
  for _, name in ipairs(PYTHONS) do
    for _, path in ipairs(programs.on_path(name)) do
      table.insert(commands, { path })
      for _, version in ipairs(name == "py" and LAUNCHED or {}) do
        table.insert(commands, { path, version })
      end
    end
  end
  return commands
end

local function with(command, ...)
  return vim.list_extend(vim.deepcopy(command), { ... })
end

---@return argls.Cause? failure
local function fill(clone)
  local python = programs.in_environment(server.environment(), "python")
  messages.tell("Installing, 2 of 3: the server and its libraries")
  -- By path: the name argls on PyPI is not this project's.
  local ok, output =
    succeeds({ python, "-m", "pip", "install", "--no-input", "--only-binary=:all:", clone })
  if ok then
    messages.tell("Installing, 3 of 3: a check of the model")
    ok, output = succeeds({ python, "-m", "argls", "doctor", "--installation" })
  end
  return not ok and causes.of(output) or nil
end

--- Tries each Python until one fits, once, whatever names it goes by.
---@return string? failure
local function fill_anew(clone)
  local seen, failures = {}, {}
  for _, python in ipairs(python_commands()) do
    local fits, identity = succeeds(with(python, "-c", WHO_ARE_YOU))
    if fits and not seen[identity] then
      seen[identity] = true
      -- A longer message would stop at a prompt in 80 columns, and the installation with it.
      messages.tell("Installing, 1 of 3: a Python environment")
      local made, output = succeeds(with(python, "-m", "venv", "--clear", server.environment()))
      local cause = not made and causes.of(output) or fill(clone)
      if not cause then
        return nil
      elseif cause.final then
        table.insert(failures, cause.text)
        break
      end
      table.insert(failures, ("With Python %s: %s"):format(identity:match("%S*"), cause.text))
    end
  end
  return #failures > 0 and table.concat(failures, " ") or GET_PYTHON
end

---@return string? failure
local function install(clone)
  local environment = server.environment()
  if not (pcall(vim.fn.mkdir, home(), "p") and pcall(vim.fn.writefile, {}, log_file())) then
    return ("Cannot write in %s."):format(home())
  end
  -- Windows cannot replace a program that runs.
  for _, client in ipairs(vim.lsp.get_clients({ name = "argls" })) do
    client:stop()
  end

  -- An update keeps the environment if it can, since that may hold gigabytes of extras.
  local python = programs.in_environment(environment, "python")
  if programs.exists(python) and succeeds({ python, "-m", "pip", "--version" }) then
    local cause = fill(clone)
    if not cause or cause.final then
      return cause and ("%s See %s"):format(cause.text, log_file())
    end
  end

  local earlier = environment .. ".earlier"
  vim.fn.delete(earlier, "rf")
  if vim.uv.fs_stat(environment) and not vim.uv.fs_rename(environment, earlier) then
    return ("%s is in use. Close other editors that run argls."):format(environment)
  end
  local failure = fill_anew(clone)
  vim.fn.delete(failure and environment or earlier, "rf")
  if failure then
    vim.uv.fs_rename(earlier, environment)
    return ("%s See %s"):format(failure, log_file())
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
