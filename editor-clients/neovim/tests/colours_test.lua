local expect = require("expect")

local function look(editor, name)
  return editor:lua("return vim.api.nvim_get_hl(0, { name = ..., link = false })", name)
end

local function luminance(colour)
  local sum = 0
  for place, weight in pairs({ [0x10000] = 0.2126, [0x100] = 0.7152, [0x1] = 0.0722 }) do
    local share = math.floor(colour / place) % 0x100 / 255
    sum = sum + weight * (share <= 0.04045 and share / 12.92 or ((share + 0.055) / 1.055) ^ 2.4)
  end
  return sum + 0.05
end

return {
  {
    name = "labels and lenses have a contrast of 4.5:1, on a light page and on a dark one",
    check = function(editor)
      editor:open()
      for _, background in ipairs({ "light", "dark" }) do
        editor:command("colorscheme default | set background=" .. background)
        for _, name in ipairs({ "ArglsLabel", "ArglsLens" }) do
          local ratio = luminance(look(editor, name).fg) / luminance(look(editor, "Normal").bg)
          assert(math.max(ratio, 1 / ratio) >= 4.5, ("%s: %f"):format(name, ratio))
        end
      end
    end,
  },
  {
    name = "colours follow 'background' and the colour scheme",
    check = function(editor)
      editor:open()
      local dark = look(editor, "ArglsData")
      expect.equal(look(editor, "ArglsClaimMarker").fg, 0xff8a7a)
      expect.equal(dark.ctermfg, 75)
      editor:command("set background=light")
      expect.equal(look(editor, "ArglsClaimMarker").fg, 0xb32d22)
      expect.equal(look(editor, "ArglsData").ctermbg, 189)
      expect.equal(look(editor, "ArglsData").bg > dark.bg, true)
      editor:command("colorscheme habamax")
      expect.equal(look(editor, "@lsp.typemod.data.marker").fg, 0x6cb6ff)
      expect.equal(look(editor, "@lsp.typemod.data.uncertain").underdotted, true)
    end,
  },
  {
    name = "a user's own colour is kept",
    check = function(editor)
      editor:open()
      editor:command("highlight ArglsData guibg=#123456")
      editor:lua("vim.api.nvim_exec_autocmds('ColorScheme', {})")
      editor:open()
      expect.equal(look(editor, "@lsp.type.data").bg, 0x123456)
      editor:command("colorscheme default")
    end,
  },
}
