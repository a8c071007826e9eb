-- A teacher's comments on an essay, and the mark that it is reviewed.
local messages = require("argls.messages")
local places = require("argls.places")
local requests = require("argls.requests")

local M = {}

--- Of the comments that hold the position, the one on the fewest words.
local function comment_at(comments, position)
  local holding = vim.tbl_filter(function(comment)
    return places.holds(comment.range, position)
  end, comments)
  table.sort(holding, function(one, other)
    return one["end"] - one.start < other["end"] - other.start
  end)
  return holding[1]
end

--- The comment on the same words. The server snaps a selection to words, so its edges may differ.
local function comment_on(comments, range, client, buffer)
  local function in_one_word(one, other)
    local line, first = places.line_and_byte(one, client, buffer)
    local _, second = places.line_and_byte(other, client, buffer)
    local between = line:sub(math.min(first, second) + 1, math.max(first, second))
    return one.line == other.line and not between:find("%s")
  end
  return vim.iter(comments):find(function(comment)
    return in_one_word(comment.range.start, range.start)
      and in_one_word(comment.range["end"], range["end"])
  end)
end

---@param place? argls.Place The cursor by default.
---@param use fun(old: string?, write: fun(text: string))
local function with_comment(place, use)
  local client, range = requests.client_and_range(place)
  if not client then
    return
  end
  requests.about_document("argls/analysis", function(analysis, _, buffer)
    local old
    if place then
      old = comment_on(analysis.comments, range, client, buffer)
    else
      old = comment_at(analysis.comments, range.start)
    end
    use(old and old.text, function(text)
      requests.command(client, "argls.comment", {
        uri = vim.uri_from_bufnr(buffer),
        version = analysis.version,
        range = old and old.range or range,
        text = text,
      }, function()
        messages.tell(text == "" and "The comment is removed." or "The comment is saved.")
      end, buffer)
    end)
  end)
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
