-- A teacher's corrections. The server offers them, checks them and keeps them.
local messages = require("argls.messages")
local places = require("argls.places")
local requests = require("argls.requests")

local M = {}

--- The server has put the cursor there, but only Insert mode can stand after a line's last letter.
local function start_writing(position, question, client, buffer)
  if vim.api.nvim_get_current_buf() == buffer then
    local line, byte = places.line_and_byte(position, client, buffer)
    vim.api.nvim_win_set_cursor(0, { position.line + 1, byte })
    vim.cmd.startinsert({ bang = byte == #line })
    require("argls.findings").ask_while_writing(buffer, position.line, question)
  end
end

--- Runs a code action's command. Neovim would keep quiet when a stale one is refused.
---@param command lsp.Command
---@param context { client_id: integer, bufnr: integer }
function M.apply(command, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  if not client then
    return messages.warn("The server has stopped since this fix was offered.")
  end
  requests.command(client, command.command, command.arguments[1], function(answer)
    if command.command == "argls.write" then
      start_writing(answer.range.start, command.arguments[1].question, client, context.bufnr)
    end
  end, context.bufnr)
end

---@class argls.Menu
---@field prompt? string
---@field empty string What to say if nothing is on offer.
---@field command? string Only the actions that run this.
---@field kind? string Only the actions of this kind. A single one is run without asking.

---@param place? argls.Place The cursor by default.
---@param menu argls.Menu
function M.offer(place, menu)
  local client, range = requests.client_and_range(place)
  if not client then
    return
  end
  requests.about_document("textDocument/codeAction", function(actions, _, buffer)
    actions = vim.tbl_filter(function(action)
      return (not menu.command or action.command.command == menu.command)
        and (not menu.kind or action.data.kind == menu.kind)
    end, actions)
    local function take(action)
      M.apply(action.command, { client_id = client.id, bufnr = buffer })
    end
    if #actions == 0 then
      return messages.tell(menu.empty)
    elseif #actions == 1 and menu.kind then
      return take(actions[1])
    end
    messages.choose(actions, menu.prompt, function(action)
      return action.title
    end, take)
  end, { range = range, context = { diagnostics = {} } })
end

---@param place? argls.Place The cursor by default.
function M.execute_at(place, command, argument, on_answer)
  local client, range = requests.client_and_range(place)
  if client then
    requests.execute(command, vim.tbl_extend("error", argument, { range = range }), on_answer)
  end
end

function M.fix(place)
  M.offer(place, { prompt = "Correct argls:", empty = "There is nothing to correct here." })
end

---@param name? string An element, "thesis" or "none".
function M.tag(place, name)
  if not name then
    return M.offer(place, {
      command = "argls.correct",
      prompt = "Tag:",
      empty = "There is no span here. Select the words to tag.",
    })
  end
  local special = { thesis = { element = "claim", thesis = true }, none = { element = vim.NIL } }
  M.execute_at(place, "argls.correct", special[name] or { element = name })
end

function M.confirm()
  M.offer(nil, { kind = "confirmSpan", empty = "There is no span here without a ✓." })
end

---@param side? "other"|"own" The other by default.
function M.side(side)
  M.execute_at(nil, "argls.setSide", { side = side or "other" })
end

function M.split()
  M.execute_at(nil, "argls.split", {})
end

function M.merge(place)
  if place then
    return M.execute_at(place, "argls.merge", {})
  end
  M.offer(nil, { command = "argls.merge", prompt = "Merge:", empty = "Nothing to merge here." })
end

function M.link()
  M.offer(nil, { command = "argls.link", prompt = "Link:", empty = "Nothing to link here." })
end

function M.unlink()
  M.execute_at(nil, "argls.link", { target = vim.NIL })
end

function M.dismiss(place)
  M.offer(place, {
    kind = "dismissFinding",
    prompt = "Dismiss:",
    empty = "There is no finding here.",
  })
end

function M.undo()
  requests.execute("argls.undo", {}, function(answer)
    -- The server says what it took back.
    if type(answer.undone) ~= "string" then
      messages.tell("There is no correction to undo.")
    end
  end)
end

return M
