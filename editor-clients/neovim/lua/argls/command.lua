-- `:Argls`, and its completion.
local messages = require("argls.messages")
local settings = require("argls.settings")

local M = {}

local function element_names()
  local names = vim.tbl_map(function(element)
    return element.name
  end, require("argls.elements"))
  return vim.list_extend(names, { "all" })
end

local function tell_status()
  local status = require("argls").status()
  vim.notify(status and status.detail or "argls is not attached to this buffer.")
end

local function toggle()
  require("argls.requests").execute("argls.toggle", {}, function(answer)
    messages.tell(answer.enabled and "On for this buffer." or "Off for this buffer.")
  end)
end

---@class argls.Subcommand
---@field run fun(...: string)
---@field words? string[] What is offered as an argument.
---@field only_words? boolean Nothing else is taken.
---@field most? number How many arguments it takes; none by default.

---@type table<string, argls.Subcommand>
local SUBCOMMANDS = {
  elements = {
    run = settings.elements,
    words = element_names(),
    only_words = true,
    most = math.huge,
  },
  install = { run = require("argls.install").run },
  jump = { run = require("argls.lenses").jump },
  outline = { run = require("argls.outline").open },
  status = { run = tell_status },
  threshold = { run = settings.threshold, words = { "0.5", "0.6", "0.7", "0.8", "0.9" }, most = 1 },
  toggle = { run = toggle },
}

local NAMES = vim.tbl_keys(SUBCOMMANDS)
table.sort(NAMES)

local function refuse(word, choices)
  messages.warn(('"%s" is not one of: %s'):format(word, table.concat(choices, ", ")))
end

---@param words string[]
function M.run(words)
  local name, arguments = words[1] or "status", vim.list_slice(words, 2)
  local subcommand = SUBCOMMANDS[name]
  if not subcommand then
    return refuse(name, NAMES)
  end
  if #arguments > (subcommand.most or 0) then
    return messages.warn(("Too many arguments. See :help :Argls-%s"):format(name))
  end
  for _, word in ipairs(subcommand.only_words and arguments or {}) do
    if not vim.list_contains(subcommand.words, word) then
      return refuse(word, subcommand.words)
    end
  end
  subcommand.run(unpack(arguments))
end

---@param lead string The word that is being typed.
---@param line string The command line, up to the cursor.
function M.complete(lead, line)
  local typed = line:sub(1, #line - #lead):match(".*%f[%a]Ar%a*(.*)") or ""
  local before = vim.split(typed, "%s+", { trimempty = true })
  local choices = NAMES
  if #before > 0 then
    local subcommand = SUBCOMMANDS[before[1]] or {}
    choices = #before <= (subcommand.most or 0) and subcommand.words or {}
  end
  return vim.tbl_filter(function(choice)
    return vim.startswith(choice, lead) and not vim.list_contains(before, choice)
  end, choices)
end

return M
