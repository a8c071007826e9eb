-- The highlight groups, and the links to them from the server's semantic tokens.
local elements = require("argls.elements")

local M = {}

-- The share of an element's colour in its background.
local TINT, MUTED_TINT, THESIS_TINT = 0.2, 0.1, 0.32
local UNCERTAIN_FADE = 0.6

---@type table<string, table> Each group as it was last defined here.
local ours = {}

--- `default = true` would protect the user's groups too, but ours could then never change.
local function define(name, look)
  local current = vim.api.nvim_get_hl(0, { name = name })
  if vim.tbl_isempty(current) or vim.deep_equal(current, ours[name]) then
    vim.api.nvim_set_hl(0, name, look)
    ours[name] = vim.api.nvim_get_hl(0, { name = name })
  end
end

local function link(token, name)
  vim.api.nvim_set_hl(0, token, { link = name, default = true })
end

local function mix(colour, page, share)
  local mixed = 0
  for _, place in ipairs({ 0x10000, 0x100, 0x1 }) do
    local over, under = math.floor(colour / place) % 0x100, math.floor(page / place) % 0x100
    mixed = mixed + place * math.floor(share * over + (1 - share) * under + 0.5)
  end
  return mixed
end

local function define_element(element, colour, page)
  local light = vim.o.background == "light"
  local ctermfg, ctermbg = element.cterm[light and 1 or 3], light and element.cterm[2] or nil
  local name = "Argls" .. element.token:gsub("^%l", string.upper)
  local tint = element.muted and MUTED_TINT or TINT
  -- The dark shades of 256 colours are too loud for a background, so there the text is coloured.
  define(name, {
    bg = mix(colour, page, tint),
    ctermbg = ctermbg,
    ctermfg = not ctermbg and ctermfg or nil,
  })
  define(name .. "Marker", { fg = colour, ctermfg = ctermfg, bold = true })
  -- Italics too, since many terminals cannot draw a dotted line.
  define(name .. "Uncertain", {
    bg = mix(colour, page, tint * UNCERTAIN_FADE),
    sp = colour,
    underdotted = true,
    italic = true,
  })
  link("@lsp.type." .. element.token, name)
  link(("@lsp.typemod.%s.marker"):format(element.token), name .. "Marker")
  link(("@lsp.typemod.%s.uncertain"):format(element.token), name .. "Uncertain")
  link(("@lsp.typemod.%s.corrected"):format(element.token), "ArglsCorrected")
  if element.name == "claim" then
    define("ArglsThesis", { bg = mix(colour, page, THESIS_TINT), bold = true })
    link("@lsp.typemod.claim.thesis", "ArglsThesis")
  elseif element.name == "lead" then
    define("ArglsLabel", { fg = colour, ctermfg = ctermfg, bold = true })
    -- Dashes, since dots mean doubt and a solid line is a finding.
    define("ArglsCorrected", { sp = colour, underdashed = true })
    define("ArglsLens", { fg = colour, ctermfg = ctermfg })
  end
end

---@param colours table<string, { light: string, dark: string }> The server's, as "#rrggbb".
function M.keep_defined(colours)
  local function define_all()
    local page = vim.api.nvim_get_hl(0, { name = "Normal", link = false }).bg
      or (vim.o.background == "dark" and 0x1c1c1c or 0xffffff)
    for _, element in ipairs(elements) do
      define_element(element, tonumber(colours[element.name][vim.o.background]:sub(2), 16), page)
    end
  end
  define_all()
  local group = vim.api.nvim_create_augroup("argls.highlights", {})
  for event, pattern in pairs({ ColorScheme = "*", OptionSet = "background" }) do
    vim.api.nvim_create_autocmd(event, { group = group, pattern = pattern, callback = define_all })
  end
end

return M
