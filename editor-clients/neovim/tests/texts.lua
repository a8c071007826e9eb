-- The example essay, and the sentences in it that any good model gets right.
local M = {}

M.CLONE = vim.uv.fs_realpath("../..")
M.ESSAY = vim.fn.readfile(M.CLONE .. "/examples/school-start.md")

M.THESIS = "high schools should start no earlier"
M.REASON = "a later start would keep students safer"
M.EVIDENCE = "her teachers saw fewer heads"
M.OBJECTION = "would leave no time for sports"

M.OPPOSING_PARAGRAPH = vim.iter(M.ESSAY):find(function(line)
  return line:find(M.OBJECTION, 1, true)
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
