local expect = require("expect")
local texts = require("texts")

return {
  {
    name = "tokens give each element its highlight",
    check = function(editor)
      editor:open()
      expect.contains(editor:highlights(texts.THESIS), "@lsp.type.claim.markdown > ArglsClaim;")
      expect.contains(editor:highlights(texts.THESIS), "> ArglsThesis;")
      expect.contains(editor:highlights("For example"), "> ArglsDataMarker;")
      expect.contains(editor:highlights(texts.EVIDENCE), "> ArglsData;")
      expect.contains(editor:highlights(texts.COUNTER_CLAIM), "> ArglsCounterClaim;")
      expect.equal(editor:highlights("Let Teenagers")(), {})
      expect.lacks(editor:highlights("first bell")(), "Marker")
    end,
  },
  {
    name = "every token type of the server has a highlight",
    check = function(editor)
      editor:open()
      local legend = "vim.lsp.get_clients()[1].server_capabilities.semanticTokensProvider.legend"
      local types = editor:lua("return " .. legend .. ".tokenTypes")
      expect.contains(types, "rebuttalData")
      for _, type in ipairs(types) do
        local link = "return vim.api.nvim_get_hl(0, { name = '@lsp.type.' .. ... }).link or ''"
        expect.contains(editor:lua(link, type), "Argls")
      end
    end,
  },
  {
    name = "typing a counter claim clears the finding, and brings its colour, hint and lens",
    check = function(editor)
      editor:open(texts.ONE_SIDED)
      expect.contains(editor:findings(), "no-counter-argument")
      expect.lacks(editor:screen()(), "opposes the thesis")
      editor:go_to("In conclusion")
      editor:keys("O" .. texts.OPPOSING_PARAGRAPH .. "<CR>")
      expect.contains(editor:highlights(texts.COUNTER_CLAIM), "> ArglsCounterClaim;")
      expect.contains(editor:screen(), "opposes the thesis")
      expect.contains(editor:watch("return vim.fn.mode()"), "i")
      editor:keys("<Esc>")
      expect.lacks(editor:findings(), "no-counter-argument")
      expect.contains(editor:hints(), "counter claim")
    end,
  },
  {
    name = "a new sentence has a provisional colour while keys come, and is settled at a pause",
    check = function(editor)
      editor:scripted("[rebuttal/data: Daylight makes every road safer for us.]")
      editor:open()
      expect.contains(editor:highlights(texts.THESIS), "> ArglsThesis;")
      editor:write("scripts/hold", {})
      editor:go_to(texts.EVIDENCE)
      editor:keys("A Daylight makes every road safer for us.")
      -- A key every 100 ms leaves no gap in which Neovim itself would ask.
      editor:lua("_G.keys = vim.fn.timer_start(100, function() vim.api.nvim_input(' ') end, ...)", {
        ["repeat"] = -1,
      })
      local painted, fault =
        pcall(expect.contains, editor:highlights("Daylight makes"), "> ArglsRebuttal;")
      editor:lua("vim.fn.timer_stop(_G.keys)")
      vim.fn.delete(editor.home .. "/scripts/hold")
      assert(painted, fault)
      expect.contains(editor:highlights("Daylight makes"), "> ArglsData;")
    end,
  },
  {
    name = "deleting the counter claim raises the finding, and takes its lens away",
    check = function(editor)
      editor:open()
      expect.contains(editor:screen(), "opposes the thesis")
      editor:go_to(texts.COUNTER_CLAIM)
      editor:keys("dap")
      expect.contains(editor:findings(), "no-counter-argument")
      expect.lacks(editor:screen(), "opposes the thesis")
    end,
  },
  {
    name = "a lens jumps, by the mapping and by Neovim's own function",
    check = function(editor)
      editor:open()
      expect.contains(editor:screen(), "supports the thesis")
      for _, keys in ipairs({ "<Plug>(argls-jump)", "<Cmd>lua vim.lsp.codelens.run()<CR>" }) do
        editor:lua("vim.ui.select = function(items, _, choose) choose(items[1]) end")
        editor:lua("vim.keymap.set('n', 'gj', ...)", keys)
        editor:go_to(texts.REASON)
        editor:keys("gj")
        expect.contains(editor:text_from_cursor(), texts.THESIS)
      end
      editor:keys("gg:Argls jump<CR>")
      expect.contains(editor:told(), "no lens")
    end,
  },
  {
    name = "a lens is drawn once, even if Neovim's lenses are switched on",
    check = function(editor)
      editor:open()
      expect.contains(editor:screen(), "› thesis")
      editor:lua("local lenses = vim.lsp.codelens; (lenses.enable or lenses.refresh)()")
      -- The server answers in order, so any lenses that Neovim asked for are here by then.
      editor:command("Argls threshold")
      expect.contains(editor:told(), "The threshold is")
      local _, count = table.concat(editor:screen()(), "\n"):gsub("thesis: %d+ claim", "")
      expect.equal(count, 1)
    end,
  },
  {
    name = "Neovim's own keys follow the links both ways",
    check = function(editor)
      editor:open()
      editor:go_to(texts.REASON)
      editor:keys("<C-]>")
      expect.contains(editor:text_from_cursor(), texts.THESIS)
      editor:keys("grr")
      expect.equal(editor:watch("return vim.bo.buftype"), "quickfix")
      expect.contains(editor:lua("return vim.fn.getline(1, '$')"), texts.REASON)
    end,
  },
  {
    name = "the hover names the element",
    check = function(editor)
      editor:open()
      editor:go_to(texts.THESIS)
      editor:keys("K")
      expect.contains(editor:screen(), "% sure")
      expect.contains(editor:screen(), "Your main claim")
    end,
  },
  {
    name = "a text file is tagged, and a lens above its first line is in view",
    check = function(editor)
      editor:open(vim.list_slice(texts.ESSAY, 3), "plain.txt")
      expect.contains(editor:highlights(texts.THESIS), "@lsp.type.claim.text > ArglsClaim;")
      expect.contains(editor:screen(), "› thesis")
    end,
  },
  {
    name = "LaTeX is tagged under both its filetypes, and its comments are not",
    check = function(editor)
      local body = vim.list_extend({ "% We should ban this remark.", "" }, texts.ESSAY, 3)
      local preamble = { [[\documentclass{article}]], [[\begin{document}]] }
      for filetype, lines in pairs({
        plaintex = body,
        tex = vim.iter({ preamble, body, { [[\end{document}]] } }):flatten():totable(),
      }) do
        editor:open(lines, filetype .. ".tex")
        local claim = ("@lsp.type.claim.%s > ArglsClaim;"):format(filetype)
        expect.contains(editor:highlights(texts.THESIS), claim)
        expect.equal(editor:highlights("ban this remark")(), {})
      end
    end,
  },
  {
    name = "help is left alone, and an unnamed buffer until it is saved",
    check = function(editor)
      editor:command("help argls | setlocal filetype=text")
      expect.equal(editor:state()(), nil)
      editor:command("new | setfiletype markdown")
      editor:lua("vim.fn.setline(1, ...)", texts.ESSAY)
      editor:command("Argls outline")
      expect.contains(editor:told(), "Save this buffer")
      editor:command("write named.md")
      expect.contains(editor:highlights(texts.THESIS), "> ArglsThesis;")
      expect.equal(editor:lua("return #vim.lsp.get_clients()"), 1)
    end,
  },
}
