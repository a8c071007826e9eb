-- A teacher's comments on an essay, and the mark that it is reviewed.
local messages = require("argls.messages")
local requests = require("argls.requests")

local M = {}

local NOTHING_HERE = "Put the cursor in a span, or select the words to comment on."

---@param place? argls.Place The cursor by default.
---@param use fun(old: string?, write: fun(text: string))
local function with_comment(place, use)
  local client, range = requests.client_and_range(place)
  if not client then
    return
  end
  local function ask(there, _, buffer)
    use(type(there.text) == "string" and there.text or nil, function(text)
      local uri = vim.uri_from_bufnr(buffer)
      local comment = { uri = uri, version = there.version, range = there.range, text = text }
      requests.command(client, "argls.comment", comment, function()
        messages.tell(text == "" and "The comment is removed." or "The comment is saved.")
      end, buffer)
    end)
  end
  requests.about_document("argls/commentAt", ask, { range = range }, NOTHING_HERE)
end

--- The text is asked for, since on the command line a `"` or a `|` would end it.
function M.comment(place)
  with_comment(place, function(old, write)
    vim.ui.input({ prompt = "Comment: ", default = old }, function(text)
      if text and vim.trim(text) ~= (old or "") then
        write(vim.trim(text))
      end
    end)
  end)
end

function M.uncomment(place)
  with_comment(place, function(old, write)
    if old then
      write("")
    else
      messages.tell("There is no comment here.")
    end
  end)
end

function M.review()
  requests.execute("argls.review", { reviewed = true }, function()
    messages.tell("The essay is marked reviewed.")
  end)
end

function M.unreview()
  requests.execute("argls.review", { reviewed = false }, function()
    messages.tell("The essay is no longer marked reviewed.")
  end)
end

return M
