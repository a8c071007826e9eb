-- `:Argls`, and its completion.
local advice = require("argls.advice")
local class = require("argls.class")
local corrections = require("argls.corrections")
local feedback = require("argls.feedback")
local learning = require("argls.learning")
local messages = require("argls.messages")
local parsing = require("argls.parsing")
local settings = require("argls.settings")

local M = {}

local function element_names(...)
  local names = vim.tbl_map(function(element)
    return element.name
  end, require("argls.elements"))
  return vim.list_extend(names, { ... })
end

local function tell_status()
  local status = require("argls").status()
  vim.notify(status and status.detail or "argls is not attached to this buffer.")
  for _, job in ipairs(require("argls.jobs").running()) do
    messages.tell(("%s is %d%% done."):format(job.title, job.percentage))
  end
end

local function toggle()
  require("argls.requests").execute("argls.toggle", {}, function(answer)
    messages.tell(answer.enabled and "On for this buffer." or "Off for this buffer.")
  end)
end

---@class argls.Subcommand
---@field run fun(...: any)
---@field words? string[]|fun(): string[] The arguments that it offers, and takes.
---@field free? boolean It takes other words too.
---@field most? number How many arguments it takes: by default one if it has words, or else none.
---@field phrase? boolean Any further words are joined into one more argument.
---@field folders? boolean Folders and archives are offered.
---@field ranged? boolean The selection, or nil, comes before its arguments.
---@field under? table<string, argls.Subcommand>

---@type table<string, argls.Subcommand>
local SUBCOMMANDS = {
  adapt = {
    run = learning.adapt,
    under = { cancel = { run = learning.cancel_adapting }, rollback = { run = learning.roll_back } },
  },
  assignment = { run = settings.assignment, folders = true, phrase = true },
  checklist = { run = advice.checklist },
  class = {
    run = class.list,
    under = {
      cancel = { run = class.cancel },
      handback = { run = class.hand_back },
      open = { run = class.open, folders = true, phrase = true },
      report = { run = class.report, folders = true, most = math.huge },
      skipped = { run = class.skipped },
      unplaced = { run = class.unplaced },
    },
  },
  comment = { run = feedback.comment, ranged = true },
  confirm = { run = corrections.confirm },
  dismiss = { run = corrections.dismiss, ranged = true },
  elements = { run = settings.elements, words = element_names("all"), most = math.huge },
  fix = { run = corrections.fix, ranged = true },
  habits = {
    run = learning.habits,
    under = { drop = { run = learning.drop_habit }, list = { run = learning.habits } },
  },
  install = { run = require("argls.install").run },
  jump = { run = require("argls.lenses").jump },
  learning = { run = settings.learning, words = { "on", "off" } },
  link = { run = corrections.link },
  markers = {
    run = learning.markers,
    under = {
      add = {
        run = learning.add_marker,
        words = element_names(),
        phrase = true,
        ranged = true,
      },
      list = { run = learning.markers },
      remove = { run = learning.remove_marker, phrase = true },
    },
  },
  merge = { run = corrections.merge, ranged = true },
  next = { run = class.next },
  outline = { run = require("argls.outline").open },
  paragraphs = { run = advice.paragraphs },
  parse = {
    run = parsing.start,
    words = parsing.scheme_names,
    ranged = true,
    under = { cancel = { run = parsing.cancel }, clear = { run = parsing.clear } },
  },
  profile = { run = settings.profile, phrase = true },
  review = { run = feedback.review },
  side = { run = corrections.side, words = { "other", "own" } },
  split = { run = corrections.split },
  status = { run = tell_status },
  tag = { run = corrections.tag, words = element_names("thesis", "none"), ranged = true },
  threshold = {
    run = settings.threshold,
    words = { "0.5", "0.6", "0.7", "0.8", "0.9" },
    free = true,
  },
  toggle = { run = toggle },
  uncomment = { run = feedback.uncomment, ranged = true },
  undo = { run = corrections.undo },
  unlink = { run = corrections.unlink },
  unreview = { run = feedback.unreview },
}

local function names_under(subcommand)
  local names = vim.tbl_keys(subcommand.under)
  table.sort(names)
  return names
end

local function most_of(subcommand)
  return subcommand.most or (subcommand.words and 1 or 0)
end

local function words_of(subcommand)
  return vim.is_callable(subcommand.words) and subcommand.words() or subcommand.words or {}
end

---@return argls.Subcommand subcommand The deepest one that the words name.
---@return string[] arguments
local function resolve(words)
  local subcommand, depth = { run = tell_status, under = SUBCOMMANDS }, 1
  while subcommand.under and subcommand.under[words[depth]] do
    subcommand, depth = subcommand.under[words[depth]], depth + 1
  end
  return subcommand, vim.list_slice(words, depth)
end

local function refuse(word, choices)
  messages.warn(('"%s" is not one of: %s'):format(word, table.concat(choices, ", ")))
end

---@param call vim.api.keyset.create_user_command.command_args
function M.run(call)
  local subcommand, rest = resolve(call.fargs)
  local most, help = most_of(subcommand), "See :help :Argls-" .. (call.fargs[1] or "status")
  if subcommand.under and most == 0 and #rest > 0 then
    return refuse(rest[1], names_under(subcommand))
  elseif #rest > most and not subcommand.phrase then
    return messages.warn("Too many arguments. " .. help)
  elseif call.range > 0 and not subcommand.ranged then
    return messages.warn("This takes no range. " .. help)
  end
  local arguments = vim.list_slice(rest, 1, math.min(#rest, most))
  local words = subcommand.free and {} or words_of(subcommand)
  for _, word in ipairs(arguments) do
    if #words > 0 and not vim.list_contains(words, word) then
      return refuse(word, words)
    end
  end
  if #rest > most then
    table.insert(arguments, table.concat(rest, " ", most + 1))
  end
  if subcommand.ranged then
    subcommand.run(require("argls.places").selected(call), unpack(arguments))
  else
    subcommand.run(unpack(arguments))
  end
end

---@param lead string The word that is being typed.
---@param line string The command line, up to the cursor.
function M.complete(lead, line)
  -- The command is the first such word after the last bar. A folder may be named "Art".
  local last = line:sub(1, #line - #lead):gsub("\\.", "_"):match("[^|]*$")
  local typed = last:match("%f[%a]Ar%a*(.*)") or ""
  local subcommand, before = resolve(vim.split(typed, "%s+", { trimempty = true }))
  if subcommand.folders then
    return require("argls.folders").complete(lead)
  end
  local choices = #before < most_of(subcommand) and words_of(subcommand) or {}
  if subcommand.under and #before == 0 then
    choices = vim.list_extend(names_under(subcommand), choices)
  end
  return vim.tbl_filter(function(choice)
    return vim.startswith(choice, lead) and not vim.list_contains(before, choice)
  end, choices)
end

return M
