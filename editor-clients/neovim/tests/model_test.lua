-- The cases on the real weights. They ask only what any good model must do.
local expect = require("expect")
local texts = require("texts")

local REAL = { env = { PYTHONPATH = texts.CLONE .. "/tests/site_adapting" } }

return {
  {
    name = "the real model finds the thesis and the other side, a habit is dropped, and checkhealth is content",
    alone = true,
    once = true,
    check = function(editor)
      editor:start(REAL)
      editor:open(texts.ESSAY, "health.md")
      expect.contains(editor:highlights(texts.THESIS), "> ArglsThesis;")
      expect.contains(editor:highlights(texts.COUNTER_CLAIM), "> ArglsCounterClaim;")
      editor:command("Argls markers add claim no earlier than")
      expect.contains(editor:highlights("no earlier than"), "> ArglsClaimMarker;")
      local shared = texts.CLONE .. "/tests/corrections/format1/profile.json"
      local import = { texts.CLONE .. "/.venv/bin/argls", "profile", "import", shared }
      vim.system(import, { env = { ARGLS_HOME = editor.home .. "/argls home" } }):wait()
      editor:command("Argls habits")
      expect.contains(editor:told(), "Habits:\nclaim → evidence (imported)")
      editor:lua("vim.ui.select = function(items, _, choose) choose(items[1]) end")
      editor:command("Argls habits drop")
      expect.contains(editor:told(), "The habit claim → evidence is dropped")
      editor:command("Argls habits list")
      expect.contains(editor:told(), "This profile has no habits.")
      editor:command("checkhealth argls")
      local lines = editor:watch("return vim.api.nvim_buf_get_lines(0, 0, -1, false)")
      local report = expect.contains(lines, "health.md: argls found")
      expect.contains(report, "Found " .. texts.CLONE .. "/.venv/bin/argls")
      expect.contains(report, "gives the known answer")
      expect.lacks(report, "ERROR")
    end,
  },
  {
    name = "adapting is cancelled, then its model goes live and is rolled back",
    alone = true,
    once = true,
    check = function(editor)
      editor:start(vim.tbl_extend("error", REAL, {
        init = "vim.lsp.config('argls', { settings = { argls = { device = 'cpu' } } })",
      }))
      editor:open()
      local statusline = editor:watch("return require('argls').statusline()")
      local hold = editor:write("argls home/hold", {})
      editor:command("Argls adapt")
      expect.contains(statusline, "argls: adapting 40%% · ")
      editor:command("Argls adapt cancel")
      expect.lacks(statusline, "adapting")
      editor:command("Argls adapt cancel")
      expect.contains(editor:told(), "The model is not being adapted.")
      expect.lacks(editor:highlights(texts.THESIS)(), "Marker;")

      os.remove(hold)
      editor:command("Argls adapt")
      expect.contains(editor:highlights(texts.THESIS), "> ArglsClaimMarker;")
      editor:command("Argls adapt rollback")
      expect.lacks(editor:highlights(texts.THESIS), "Marker;")
      expect.contains(editor:highlights(texts.THESIS), "> ArglsThesis;")
    end,
  },
}
