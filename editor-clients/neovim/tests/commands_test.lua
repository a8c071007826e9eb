local expect = require("expect")
local texts = require("texts")

local function sent(editor)
  return editor:lua("return vim.lsp.get_clients()[1].settings")
end

return {
  {
    name = "outline lists the tree, and jumps",
    check = function(editor)
      editor:open()
      editor:command("Argls outline")
      expect.equal(editor:watch("return vim.bo.buftype"), "quickfix")
      expect.contains(editor:screen(), "├ claim")
      editor:go_to("| thesis")
      editor:keys("<CR>")
      expect.equal(editor:watch("return vim.bo.buftype"), "")
      expect.contains(editor:text_from_cursor()(), texts.THESIS)
    end,
  },
  {
    name = "outline does not hang a rebuttal under the thesis when its counter claim is hidden",
    check = function(editor)
      editor:open()
      editor:command("Argls elements counter_claim")
      expect.equal(editor:highlights(texts.COUNTER_CLAIM), {})
      editor:command("Argls outline")
      expect.contains(editor:screen(), "| rebuttal: However")
    end,
  },
  {
    name = "toggle is remembered when the file is opened again",
    check = function(editor)
      editor:open(texts.ESSAY, "private.md")
      editor:command("Argls toggle")
      expect.equal(editor:state(), "off")
      editor:command("bwipeout")
      editor:edit("private.md", texts.ESSAY)
      expect.equal(editor:state(), "off")
    end,
  },
  {
    name = "the status says what was not read",
    check = function(editor)
      editor:open(vim.list_extend({ [[\input{reply}]], "" }, texts.ESSAY, 3), "parts.tex")
      expect.contains(editor:watch("return require('argls').statusline()"), "1 not read")
      editor:command("Argls")
      expect.contains(expect.contains(editor:told(), "argls did not read"), "reply")
    end,
  },
  {
    name = "toggle takes everything away, and brings it back",
    check = function(editor)
      editor:open()
      expect.contains(editor:screen(), "supports the thesis")
      editor:command("Argls toggle")
      expect.equal(editor:state(), "off")
      expect.equal(editor:highlights(texts.THESIS), {})
      expect.lacks(editor:screen(), "thesis")
      editor:command("Argls outline")
      expect.contains(editor:told(), "Nothing to outline")
      editor:command([[execute "normal \<Plug>(argls-toggle)"]])
      expect.contains(editor:highlights(texts.THESIS), "> ArglsThesis;")
      expect.contains(editor:screen(), "supports the thesis")
    end,
  },
  {
    name = "threshold decides which spans are uncertain, in a hidden buffer too",
    check = function(editor)
      editor:open()
      expect.contains(editor:hints(), "counter data?")
      expect.contains(editor:highlights(texts.UNSURE), "> ArglsCounterDataUncertain;")
      editor:command("enew | Argls threshold 0.5")
      expect.equal(sent(editor), { argls = { threshold = 0.5 } })
      editor:command("buffer #")
      expect.equal(function()
        return vim.list_contains(editor:hints()(), "counter data")
      end, true)
      expect.lacks(editor:highlights(texts.UNSURE), "Uncertain")
      editor:command("Argls threshold")
      expect.contains(editor:told(), "The threshold is 0.5.")
    end,
  },
  {
    name = "elements hides and shows, by name and from the legend",
    check = function(editor)
      editor:open()
      expect.contains(editor:highlights(texts.EVIDENCE), "> ArglsData;")
      editor:command("Argls elements data")
      expect.equal(editor:highlights(texts.EVIDENCE), {})
      expect.equal(sent(editor), { argls = { elements = { data = false } } })
      editor:lua([[vim.ui.select = function(items, options, choose)
        told = vim.tbl_map(options.format_item, items)
        choose(items[1])
      end]])
      editor:command("Argls elements")
      expect.contains(editor:told(), "[ ] data (")
      expect.equal(editor:highlights(texts.THESIS), {})
      editor:command("Argls elements all")
      expect.contains(editor:highlights(texts.EVIDENCE), "> ArglsData;")
      expect.contains(editor:highlights(texts.THESIS), "> ArglsThesis;")
    end,
  },
  {
    name = "wrong words are refused, and the right ones completed",
    check = function(editor)
      editor:open()
      for words, reply in pairs({
        ["threshold 2"] = "from 0.5 to 0.9",
        ["threshold nan"] = "from 0.5 to 0.9",
        ["elements warrant"] = '"warrant" is not one of: claim, data',
        ["toggle twice"] = "Too many arguments",
        ["dance"] = '"dance" is not one of: adapt',
        ["tag warrant"] = '"warrant" is not one of: claim, data',
        ["markers add as shown"] = '"as" is not one of: claim, data',
        ["markers add data"] = "Select the marker's words",
        ["adapt now"] = '"now" is not one of: cancel, rollback',
        ["parse toulmin"] = '"toulmin" is not one of: abstrct, cdcp, microtexts',
        ["parse cancel"] = "Nothing is being parsed.",
        ["class open"] = "Name the class's folder",
        ["learning maybe"] = '"maybe" is not one of: on, off',
        ["profile ../other"] = "a profile's name must",
        ["profile 7—b"] = "a profile's name must",
      }) do
        editor:lua("told = {}")
        editor:command("Argls " .. words)
        expect.contains(editor:told()(), reply)
      end
      for line, choices in pairs({
        ["Argls t"] = { "tag", "threshold", "toggle" },
        ["%Argls tag th"] = { "thesis" },
        ["Argls parse c"] = { "cancel", "clear", "cdcp" },
        ["Argls parse cdcp "] = {},
        ["Argls undo | Argls class h"] = { "handback" },
        ["Argls markers "] = { "add", "list", "remove" },
        ["Argls markers add d"] = { "data" },
        ["Argls markers add data "] = {},
        ["silent Argls elements counter_claim co"] = { "counter_data", "conclusion" },
        ["Argls threshold 0.6 "] = {},
      }) do
        expect.equal(editor:lua("return vim.fn.getcompletion(..., 'cmdline')", line), choices)
      end
    end,
  },
  {
    name = "the statusline counts, keeps a teacher's names as text, and follows argls.toml",
    check = function(editor)
      editor:lua(texts.documented("Statusline"))
      editor:write("essays/class/argls.toml", { 'names = { data = "%{execute(1)} 5%" }' })
      editor:open(texts.ESSAY, "class/essay.md")
      local line = editor:watch("return vim.api.nvim_eval_statusline(vim.o.statusline, {}).str")
      expect.contains(line, " claims · ")
      expect.contains(line, "× %{execute(1)} 5%")
      editor:command("split class/argls.toml")
      expect.lacks(line(), "argls:")
      editor:keys('ccnames = { data = "proof" }<Esc>:silent wq<CR>')
      expect.contains(line, "× proof")
      editor:edit("README.md", texts.ESSAY)
      expect.equal(editor:state(), "quiet")
      editor:command("set statusline&")
    end,
  },
}
