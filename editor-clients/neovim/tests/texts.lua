-- The example essay, which tests/scripts labels, and some of its sentences.
local M = {}

M.CLONE = vim.uv.fs_realpath("../..")
M.ESSAY = vim.fn.readfile(M.CLONE .. "/examples/school-start.md")

M.THESIS = "high schools should start no earlier"
M.REASON = "a later start would keep students safer"
M.EVIDENCE = "her teachers saw fewer heads"
M.COUNTER_CLAIM = "would leave no time for sports"
M.UNSURE = "practice already ends"

M.OPPOSING_PARAGRAPH = vim.iter(M.ESSAY):find(function(line)
  return line:find(M.COUNTER_CLAIM, 1, true)
end)
M.ONE_SIDED = vim.tbl_filter(function(line)
  return line ~= M.OPPOSING_PARAGRAPH
end, M.ESSAY)

--- The first Lua block under this heading of docs/neovim.md.
function M.documented(heading)
  local page = table.concat(vim.fn.readfile(M.CLONE .. "/docs/neovim.md"), "\n")
  return (assert(page:match("# " .. vim.pesc(heading) .. "\n.-```lua\n(.-)```"), heading))
end

return M
