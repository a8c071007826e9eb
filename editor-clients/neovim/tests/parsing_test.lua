local expect = require("expect")
local texts = require("texts")

local ARGUMENT = "Schools should start later. Teenagers need sleep. Tired pupils learn less."

return {
  {
    name = "a parse is cancelled, then shows as lenses, hints and the outline until it is cleared",
    check = function(editor)
      editor:open(vim.list_extend({ ARGUMENT, "" }, texts.ESSAY, 3))
      local statusline = editor:watch("return require('argls').statusline()")
      editor:lua("vim.ui.select = function(items, _, choose) choose(items[1]) end")
      -- The download comes first, and only once.
      for _, job in ipairs({ { "fetch", "base model 50%% · " }, { "parse", "in depth 50%% · " } }) do
        local hold, title = editor:write("scripts/hold " .. job[1], {}), job[2]
        editor:command("Argls parse")
        expect.contains(statusline, title)
        editor:command("Argls parse cancel")
        expect.lacks(statusline, title)
        os.remove(hold)
      end
      expect.lacks(editor:told()(), "The parse has")

      editor:lua("vim.ui.select = error")
      editor:lua("vim.lsp.config('argls', { settings = { argls = { scheme = 'cdcp' } } })")
      editor:keys("ggV:Argls parse<CR>")
      expect.contains(editor:told(), "The parse has 3 spans and 3 links.")
      expect.contains(editor:screen(), "› 1 fact")
      expect.contains(editor:hints(), "1 fact")

      editor:command("Argls outline")
      expect.equal(editor:watch("return vim.fn.getline(1, '$')"), {
        "|  1| 1 fact: Schools should start later.",
        "|  1| ├ 2 fact is a reason for 1: Teenagers need sleep.",
        "|  1| └ 3 fact is a reason for 1, is a reason for 2: Tired pupils learn less.",
      })
      editor:command("lclose | Argls parse clear")
      expect.contains(editor:screen(), "supports the thesis")
      expect.contains(editor:hints(), "thesis")
    end,
  },
}
