local M = {}

local PATIENCE = 1000 * (tonumber(vim.env.PATIENCE) or 60)

local function fail(wanted, seen)
  error(("expected %s, saw %s"):format(wanted, vim.inspect(seen)), 3)
end

local function holds(value, words)
  return (type(value) == "table" and table.concat(value, "\n") or value):find(words, 1, true)
end

--- Looks until what is seen passes, since the server answers in its own time.
local function await(look, passes, patience)
  local seen
  local deadline = vim.uv.now() + (patience or PATIENCE)
  repeat
    seen = look()
    if passes(seen) then
      return true, seen
    end
    vim.wait(20)
  until vim.uv.now() > deadline
  return false, seen
end

--- Each check takes a value, or a function that is called until its value passes.
local function check(wording, passes)
  return function(subject, wanted, patience)
    local ok, seen
    if type(subject) == "function" then
      ok, seen = await(subject, function(value)
        return passes(value, wanted)
      end, patience)
    else
      ok, seen = passes(subject, wanted), subject
    end
    if not ok then
      fail(wording .. vim.inspect(wanted), seen)
    end
    return seen
  end
end

M.equal = check("", vim.deep_equal)
M.contains = check("something with ", holds)
M.lacks = check("nothing with ", function(value, words)
  return not holds(value, words)
end)

return M
