-- Folders and archives as a command's arguments. Neovim's own expansion is kept away from their
-- names, since it reads `%`, `#` and `$`, and runs what stands in backticks.
local M = {}

local function absolute(path)
  return vim.fs.normalize(vim.fs.abspath(path), { expand_env = false })
end

function M.uri(path)
  return vim.uri_from_fname(absolute(path))
end

--- A path that is fit for a message.
function M.shown(uri)
  return vim.fn.strtrans(vim.fn.fnamemodify(vim.uri_to_fname(uri), ":~:."))
end

---@param lead string As typed, with its backslashes.
---@return string[] choices
function M.complete(lead)
  local parent, start = lead:gsub('\\([ |"\\])', "%1"):match("^(.-)([^/]*)$")
  local folder = absolute(parent == "" and "." or parent)
  local scan, choices = vim.uv.fs_scandir(folder), {}
  local name = scan and vim.uv.fs_scandir_next(scan)
  while name do
    local hidden = start == "" and vim.startswith(name, ".")
    if vim.startswith(name, start) and not hidden and not name:find("%c") then
      local ending = vim.fn.isdirectory(vim.fs.joinpath(folder, name)) == 1 and "/" or ""
      if ending == "/" or vim.endswith(name:lower(), ".zip") then
        table.insert(choices, vim.fn.escape(parent .. name .. ending, ' |"\\'))
      end
    end
    name = vim.uv.fs_scandir_next(scan)
  end
  table.sort(choices)
  return choices
end

return M
