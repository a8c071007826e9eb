-- `:checkhealth argls`
local server = require("argls.server")

local M = {}

local DOCTOR_MILLISECONDS = 60000

local function check_plugin()
  vim.health.start("Plugin")
  if vim.lsp.is_enabled("argls") then
    vim.health.ok("argls is enabled for " .. table.concat(vim.lsp.config.argls.filetypes, ", "))
  else
    vim.health.warn("argls is not enabled", 'Add vim.lsp.enable("argls") to your init.lua')
  end
  if not vim.g.loaded_argls then
    vim.health.error("plugin/argls.lua has not been loaded", "See :help argls-install")
  end
  local settings = vim.tbl_get(vim.lsp.config.argls, "settings", "argls")
  vim.health.info("Your settings: " .. (settings and vim.inspect(settings) or "none"))
end

local function report_doctor(program)
  local options = { cwd = vim.fs.dirname(program), text = true, timeout = DOCTOR_MILLISECONDS }
  local started, doctor = pcall(vim.system, { program, "doctor" }, options)
  local result = started and doctor:wait() or { stdout = "", stderr = tostring(doctor) }
  for verdict, line in result.stdout:gmatch("(%S+) +([^\n]+)") do
    vim.health[verdict == "ok" and "ok" or "error"](line)
  end
  if result.code ~= 0 then
    vim.health.error(vim.trim("argls doctor failed\n" .. result.stderr), "Run :Argls install")
  end
end

local function check_server()
  vim.health.start("Server")
  local chosen, program = server.chosen_command(), server.find()
  if chosen and vim.fn.executable(chosen[1]) == 0 then
    vim.health.error("Your own cmd is not a program: " .. chosen[1], "See :help argls-server")
  elseif chosen then
    vim.health.ok("Your own cmd is used: " .. table.concat(chosen, " "))
  elseif program then
    vim.health.ok("Found " .. program)
    report_doctor(program)
  else
    vim.health.error("The server is not installed", "Run :Argls install")
  end
end

local function check_buffers()
  vim.health.start("Buffers")
  local none = true
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    local status = require("argls").status(buffer)
    if status then
      none = false
      local name = vim.fn.strtrans(vim.fs.basename(vim.api.nvim_buf_get_name(buffer)))
      vim.health[status.state == "failed" and "warn" or "info"](name .. ": " .. status.detail)
    end
  end
  if none then
    vim.health.info("No Markdown, LaTeX or text file is open")
  end
end

function M.check()
  if vim.fn.has("nvim-0.11.3") == 0 then
    return vim.health.error("argls needs Neovim 0.11.3 or newer")
  end
  check_plugin()
  check_server()
  check_buffers()
end

return M
