-- A teacher's class, from its folder to the copies that go back. The server holds it.
local doubts = require("argls.doubts")
local folders = require("argls.folders")
local jobs = require("argls.jobs")
local messages = require("argls.messages")
local requests = require("argls.requests")

local M = {}

local NO_CLASS = "No class is open. Run :Argls class open {folder}"
local MOST_SKIPPED = 5

local function skipped_rows(listing)
  return vim.tbl_map(function(file)
    local whose = file.student and not vim.startswith(file.name, file.student)
    local name = whose and ("%s (%s)"):format(file.name, file.student) or file.name
    return ("Skipped %s: %s"):format(name, file.cause)
  end, listing.skipped)
end

--- Those of each essay, and then those of students whose files are gone.
local function unplaced_rows(listing)
  local rows = {}
  for _, holder in ipairs(vim.list_extend(vim.list_slice(listing.essays), { listing })) do
    for _, annotation in ipairs(holder.unplaced) do
      local student = holder.student or annotation.student
      table.insert(rows, ("%s: %s"):format(student, annotation.message))
    end
  end
  return rows
end

local function show(listing, client)
  doubts.show(listing.essays, client)
  local left = vim.tbl_filter(function(essay)
    return not essay.reviewed
  end, listing.essays)
  local rows = vim.list_slice(skipped_rows(listing), 1, MOST_SKIPPED)
  if #listing.skipped > #rows then
    table.insert(rows, (":Argls class skipped lists all %d."):format(#listing.skipped))
  end
  local unplaced = #unplaced_rows(listing)
  if unplaced > 0 then
    table.insert(rows, ("%d not placed. See :Argls class unplaced"):format(unplaced))
  end
  local summary = ("%s, %d to review."):format(messages.counted(#listing.essays, "essay"), #left)
  table.insert(rows, 1, summary)
  local say = #rows > 1 and messages.warn or messages.tell
  say(table.concat(rows, "\n"))
end

---@param use fun(listing: table, client: vim.lsp.Client)
local function with_class(use)
  local client = vim.lsp.get_clients({ name = "argls" })[1]
  if not client then
    return messages.warn(NO_CLASS)
  end
  requests.command(client, "argls.listClass", vim.empty_dict(), function(listing)
    if type(listing) == "table" then
      use(listing, client)
    else
      messages.warn(NO_CLASS)
    end
  end)
end

local function begin(work)
  messages.tell(work .. ". :Argls class cancel stops it.")
end

---@param path? string
function M.open(path)
  if not path then
    return messages.warn("Name the class's folder or .zip. See :help :Argls-class")
  end
  local folder = folders.uri(path)
  requests.with_server(function(client)
    begin("Opening the class")
    requests.command(client, "argls.openClass", { folder = folder }, function(listing)
      show(listing, client)
    end)
  end)
end

function M.list()
  with_class(show)
end

function M.skipped()
  with_class(function(listing)
    local rows = skipped_rows(listing)
    messages.tell(#rows > 0 and table.concat(rows, "\n") or "No file was skipped.")
  end)
end

function M.unplaced()
  with_class(function(listing)
    local rows = unplaced_rows(listing)
    messages.tell(#rows > 0 and table.concat(rows, "\n") or "All that you said has its place.")
  end)
end

local function leave_list()
  for _, step in ipairs({ "wincmd p", "aboveleft new" }) do
    if vim.bo.buftype == "quickfix" then
      vim.cmd(step)
    end
  end
end

function M.next()
  with_class(function(_, client)
    leave_list()
    requests.command(client, "argls.nextToReview", { uri = vim.uri_from_bufnr(0) }, function(place)
      if type(place) ~= "table" then
        return messages.tell("Every essay is reviewed.")
      end
      leave_list()
      vim.lsp.util.show_document(place, client.offset_encoding, { focus = true })
    end)
  end)
end

local function write(command, argument, work, outcome)
  with_class(function(_, client)
    begin(work)
    requests.command(client, command, argument, function(written)
      local text =
        outcome:format(messages.counted(written.essays, "essay"), folders.shown(written.uri))
      if written.failed == 0 then
        return messages.tell(text)
      end
      messages.warn(("%s\n%s left out."):format(text, messages.counted(written.failed, "file")))
    end)
  end)
end

---@param ... string The folders of earlier drafts, oldest first.
function M.report(...)
  local argument = { earlier = vim.tbl_map(folders.uri, { ... }) }
  write("argls.report", argument, "Writing the report", "The report on %s is %s")
end

function M.hand_back()
  write("argls.handBack", vim.empty_dict(), "Writing the copies", "The feedback on %s is in %s")
end

function M.cancel()
  jobs.cancel("class", "No class is being opened or written.")
end

return M
