local expect = require("expect")
local texts = require("texts")

local UNSURE_THESIS = [==[
[lead: Our town has one pool, and it shuts in October.] [thesis?: The pool ought to stay open.]

[claim: Swimming keeps old people fit in winter.] [data: My grandmother's knees ache by Christmas.]

[conclusion: In conclusion, the council must keep the water warm.]]==]

local ANSWER = table.concat(texts.ESSAY, "\n"):match("However, this problem[^\n]*")
local UNANSWERED = vim.tbl_map(function(line)
  return (line:gsub(" " .. vim.pesc(ANSWER), ""))
end, texts.ESSAY)

local function open_unanswered(editor, name)
  editor:write("essays/strict/argls.toml", { 'findings = ["unanswered-counter-claim"]' })
  editor:open(UNANSWERED, "strict/" .. name)
end

local function lines(editor)
  return editor:watch("return vim.fn.getline(1, '$')")
end

local function flowed(editor)
  return function()
    return table.concat(editor:screen()(), " ")
  end
end

return {
  {
    name = "the checklist asks where it is unsure, one key answers, and it follows the essay",
    check = function(editor)
      editor:command("Argls profile checklist")
      editor:open(editor:scripted(UNSURE_THESIS))
      editor:command("Argls checklist")
      expect.contains(expect.contains(lines(editor), "? Thesis: unsure"), "Which sentence is your")
      editor:go_to("This is the thesis: “The pool")
      editor:keys("<CR>")
      expect.contains(editor:screen(), "✓ Thesis: found")
      expect.contains(editor:highlights("pool ought"), "> ArglsCorrected;")
      editor:open()
      expect.contains(editor:screen(), "“I believe that high schools")
    end,
  },
  {
    name = "a finding has its words on the screen, and its first fix starts the answer",
    check = function(editor)
      open_unanswered(editor, "answered.md")
      expect.contains(editor:findings(), "unanswered-counter-claim")
      local message = editor:lua("return vim.diagnostic.get(0)[1].message")
      expect.contains(flowed(editor), message)
      editor:lua("vim.ui.select = function(items, _, choose) choose(items[1]) end")
      editor:go_to(texts.COUNTER_CLAIM)
      editor:keys("gra")
      expect.equal(editor:watch("return vim.fn.mode()"), "i")
      editor:keys(ANSWER)
      expect.contains(editor:screen(), "a single team.")
      expect.contains(editor:screen(), "└ Why does your position still hold?")
      editor:keys("<Esc>")
      expect.equal(lines(editor), texts.ESSAY)
      expect.equal(editor:findings(), {})
      expect.lacks(editor:screen(), "└ ")
    end,
  },
  {
    name = "a finding is left to the user's own way of showing diagnostics",
    check = function(editor)
      editor:lua("vim.diagnostic.config({ virtual_text = true })")
      open_unanswered(editor, "quiet.md")
      expect.contains(editor:findings(), "unanswered-counter-claim")
      local screen = editor:screen()()
      editor:lua("vim.diagnostic.config({ virtual_text = false })")
      expect.lacks(screen, "└ ")
      expect.contains(editor:screen(), "└ ")
    end,
  },
  {
    name = "the outline by paragraph has each point, jumps, and follows a change of side",
    check = function(editor)
      editor:command("Argls profile paragraphs")
      editor:open()
      editor:command("Argls paragraphs")
      expect.equal(#expect.contains(lines(editor), "4 counter claim · both sides"), 10)
      editor:keys("5G<CR>")
      expect.contains(editor:text_from_cursor(), "Another reason")
      editor:command("Argls side other")
      expect.contains(editor:screen(), "3 counter claim")
    end,
  },
  {
    name = "assignment writes a starting file, and opens it",
    check = function(editor)
      editor:write("essays/task 1/.keep", {})
      editor:command("Argls assignment task 1")
      expect.contains(lines(editor), "[assignment]")
      expect.contains(editor:lua("return vim.fn.expand('%')"), "task 1/argls.toml")
    end,
  },
}
