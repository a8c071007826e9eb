-- The spans' names, as Neovim's own inlay hints.
local M = {}

-- LspInlayHint is made to be overlooked, and here a hint is all that names a span without colour.
local RECOLOURING = "LspInlayHint:ArglsLabel"

local group = vim.api.nvim_create_augroup("argls.hints", {})

---@type table<integer, integer>
local versions = {}

local function recolour(buffer)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    local others = vim.wo[window].winhighlight
    if not others:find("LspInlayHint:", 1, true) then
      vim.wo[window][0].winhighlight = others == "" and RECOLOURING or others .. "," .. RECOLOURING
    end
  end
end

function M.show(buffer)
  vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  recolour(buffer)
  vim.api.nvim_create_autocmd("BufWinEnter", {
    group = group,
    buffer = buffer,
    callback = function()
      recolour(buffer)
    end,
  })
end

--- Neovim follows edits. When only the settings change, it leaves old hints in a hidden buffer, and
--- in one that is redrawn before the new hints come.
function M.analysed(buffer, version)
  if versions[buffer] == version and vim.lsp.inlay_hint.is_enabled({ bufnr = buffer }) then
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end
  versions[buffer] = version
end

function M.forget(buffer)
  versions[buffer] = nil
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
end

return M
