local expect = require("expect")
local texts = require("texts")

local CORRECTED = "> ArglsCorrected;"

--- Each case has a profile of its own, so that what it teaches reaches no other.
local function open_in_profile(editor, name, lines)
  editor:command("Argls profile " .. name)
  editor:open(lines)
end

--- The next menu is answered with its first entry that holds these words.
local function will_choose(editor, words)
  editor:lua(
    [[
      local words = ...
      vim.ui.select = function(items, options, choose)
        choose(assert(vim.iter(items):find(function(item)
          return options.format_item(item):find(words, 1, true)
        end), words))
      end
    ]],
    words
  )
end

local function select_words(editor, words, keys)
  editor:go_to(words)
  editor:keys(("v%dl%s"):format(vim.fn.strchars(words) - 1, keys))
end

--- Each corrected span, as "element: excerpt".
local function corrected(editor)
  return editor:watch([[
    local client = vim.lsp.get_clients({ bufnr = 0 })[1]
    local params = { textDocument = { uri = vim.uri_from_bufnr(0) } }
    local answer = client:request_sync("argls/analysis", params, 30000, 0)
    return vim.iter(answer.result and answer.result.spans or {}):map(function(span)
      return span.corrected and span.element .. ": " .. span.excerpt or nil
    end):totable()
  ]])
end

return {
  {
    name = "correcting by gra shows at once, and outlasts typing and a restart",
    check = function(editor)
      open_in_profile(editor, "gra")
      expect.contains(editor:highlights(texts.EVIDENCE), "> ArglsData;")
      editor:go_to(texts.EVIDENCE)
      will_choose(editor, "Change to rebuttal data")
      editor:keys("gra")
      expect.contains(editor:highlights(texts.EVIDENCE), "> ArglsRebuttalData;")
      expect.contains(editor:highlights(texts.EVIDENCE)(), CORRECTED)
      expect.contains(editor:hints(), "✓")
      expect.equal(
        editor:lua("return vim.api.nvim_get_hl(0, { name = 'ArglsCorrected' }).underdashed"),
        true
      )

      editor:keys("{oMornings are hard. <Esc>J:silent write<CR>")
      expect.contains(editor:screen(), "Mornings are hard.")
      expect.contains(corrected(editor), "rebuttal_data: ")
      expect.contains(editor:highlights(texts.EVIDENCE), "> ArglsRebuttalData;")

      editor:lua("vim.lsp.get_clients()[1]:stop()")
      expect.equal(editor:watch("return #vim.lsp.get_clients()"), 0)
      expect.equal(editor:lua("return vim.v.errmsg"), "")
      -- Reloading Markdown leaves a silenced error of Neovim's own there.
      editor:lua("vim.cmd.edit() vim.v.errmsg = ''")
      expect.contains(editor:highlights(texts.EVIDENCE), CORRECTED)
      expect.contains(editor:highlights(texts.EVIDENCE)(), "> ArglsRebuttalData;")
    end,
  },
  {
    name = "correcting to nothing works by gra, and a stale fix is refused aloud",
    check = function(editor)
      open_in_profile(editor, "nothing")
      expect.contains(editor:highlights(texts.EVIDENCE), "> ArglsData;")
      editor:go_to(texts.EVIDENCE)
      will_choose(editor, "Not part of the argument")
      editor:keys("gra")
      expect.equal(editor:highlights(texts.EVIDENCE), {})
      editor:go_to(texts.REASON)
      editor:lua([[vim.ui.select = function(items, _, choose)
        vim.fn.append("$", "More.")
        choose(items[1])
      end]])
      editor:command("Argls fix")
      expect.contains(editor:told(), "argls: The text has changed since this fix was offered.")
    end,
  },
  {
    name = "a correction that goes stale is announced once the typing is over",
    check = function(editor)
      open_in_profile(editor, "stale", vim.list_extend({ "Bees sting cats.", "" }, texts.ESSAY, 3))
      select_words(editor, "sting cats", ":Argls tag counter_data<CR>")
      expect.equal(corrected(editor), { "counter_data: sting cats." })
      editor:go_to("sting")
      editor:keys("Cmake honey.")
      local waiting = editor:watch([[
        return #vim.tbl_filter(function(command)
          return command.once
        end, vim.api.nvim_get_autocmds({ event = "ModeChanged", pattern = "*:n" }))
      ]])
      expect.equal(waiting, 1)
      expect.lacks(editor:told(), "no longer applies")
      editor:keys("<Esc>")
      expect.contains(editor:told(), "argls: your correction on “sting cats.” no longer")
    end,
  },
  {
    name = "correcting a selection after multi-byte text tags those words, and undo takes it back",
    check = function(editor)
      local lines = { "Zoë’s 🌙🌙🌙 naïve 学校 café is shut till ten.", "" }
      open_in_profile(editor, "élèves 9", vim.list_extend(lines, texts.ESSAY, 3))
      select_words(editor, "café is shut", ":Argls tag counter_data<CR>")
      expect.equal(corrected(editor), { "counter_data: café is shut" })
      expect.contains(editor:highlights("café"), "> ArglsCounterData;")
      editor:command("Argls undo")
      expect.contains(editor:told(), "Took back the change of “café is shut”")
      expect.lacks(editor:highlights("café"), CORRECTED)
      editor:command("Argls undo")
      expect.contains(editor:told(), "There is no correction to undo.")

      editor:lua(texts.documented("Keys"))
      will_choose(editor, "Tag the selection as lead")
      select_words(editor, "naïve 学校 café", "\\at")
      expect.equal(corrected(editor), { "lead: naïve 学校 café" })
      expect.equal(editor:lua("return vim.fn.mode()"), "n")
      editor:command("1Argls tag thesis")
      expect.contains(editor:highlights("till ten"), "> ArglsThesis;")
      editor:command("Argls tag none")
      expect.equal(editor:highlights("till ten"), {})
      editor:command("1Argls undo")
      expect.contains(editor:told(), "This takes no range.")
    end,
  },
  {
    name = "correcting by command confirms, splits, merges, links and dismisses",
    check = function(editor)
      open_in_profile(editor, "commands", texts.ONE_SIDED)
      editor:go_to(texts.THESIS)
      editor:command("Argls confirm")
      expect.contains(editor:highlights(texts.THESIS), CORRECTED)
      expect.contains(editor:highlights(texts.THESIS)(), "> ArglsThesis;")

      editor:go_to(texts.EVIDENCE)
      editor:command("Argls split")
      expect.contains(corrected(editor), "data: " .. texts.EVIDENCE)
      will_choose(editor, "before it")
      editor:command("Argls merge")
      expect.lacks(corrected(editor), "data: " .. texts.EVIDENCE)
      expect.contains(editor:highlights(texts.EVIDENCE), CORRECTED)

      editor:go_to(texts.REASON)
      editor:command("Argls unlink")
      local function reason_is_linked()
        return editor:lua([[
          local client = vim.lsp.get_clients({ bufnr = 0 })[1]
          local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
          local target = client:request_sync("textDocument/definition", params, 30000, 0).result
          return type(target) == "table" and next(target) ~= nil
        ]])
      end
      expect.equal(reason_is_linked, false)
      will_choose(editor, "Link: this supports")
      editor:command("Argls link")
      expect.equal(reason_is_linked, true)
      will_choose(editor, "Remove this span's link")
      editor:keys("gra")
      expect.equal(reason_is_linked, false)

      expect.contains(editor:findings(), "no-counter-argument")
      will_choose(editor, "no-counter-argument")
      editor:command("%Argls dismiss")
      expect.lacks(editor:findings(), "no-counter-argument")
    end,
  },
  {
    name = "correcting with markers adds, lists and removes them",
    check = function(editor)
      open_in_profile(editor, "markers")
      editor:command("Argls markers add data As my aunt says")
      expect.contains(editor:told(), "is now a marker for")
      editor:lua("told = {}")
      select_words(editor, "her teachers saw", ":Argls markers add data<CR>")
      expect.contains(editor:told(), "is now a marker for")
      editor:command("Argls markers")
      expect.contains(editor:told(), "as my aunt says → data")
      expect.contains(editor:told()(), "her teachers saw → data")

      will_choose(editor, "her teachers saw")
      editor:command("Argls markers remove")
      expect.contains(editor:told(), "The marker is removed.")
      editor:command("enew | Argls markers remove as my aunt says")
      editor:command("Argls markers list")
      expect.contains(editor:told(), "This profile has no personal markers.")
      editor:command("Argls markers add data one two three four five six")
      local told = expect.contains(editor:told(), "argls: a marker is a phrase of 1 to 5 words")
      expect.lacks(told, "argls: argls:")
    end,
  },
  {
    name = "correcting holds in its own profile only, with learning on or off",
    check = function(editor)
      open_in_profile(editor, "year 7")
      editor:command("Argls learning off")
      local sent = editor:watch("return vim.lsp.get_clients()[1].settings.argls")
      expect.equal(sent(), { profile = "year 7", learning = false })
      editor:go_to(texts.EVIDENCE)
      editor:command("Argls tag lead")
      expect.contains(editor:highlights(texts.EVIDENCE), "> ArglsLead;")
      editor:command("Argls profile year 8")
      expect.contains(editor:highlights(texts.EVIDENCE), "> ArglsData;")
      editor:command("Argls profile year 7 | Argls learning on")
      expect.contains(editor:highlights(texts.EVIDENCE), "> ArglsLead;")
      editor:lua("told = {}")
      editor:command("Argls profile | Argls learning")
      expect.equal(editor:told()(), { 'argls: The profile is "year 7".', "argls: Learning is on." })
    end,
  },
  {
    name = "adapt and its rollback say why they cannot run",
    once = true,
    check = function(editor)
      open_in_profile(editor, "untaught")
      editor:command("Argls adapt")
      expect.contains(editor:told(), "argls: adapting needs corrected labels in 5 essays")
      expect.contains(editor:told()(), ":Argls adapt cancel stops it.")
      expect.lacks(editor:watch("return require('argls').statusline()"), "adapting")
      editor:command("Argls adapt rollback")
      expect.contains(editor:told(), "argls: the profile untaught has no adapted model")
    end,
  },
}
