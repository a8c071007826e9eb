local expect = require("expect")

local function look(editor, name)
  return editor:lua("return vim.api.nvim_get_hl(0, { name = ..., link = false })", name)
end

return {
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
