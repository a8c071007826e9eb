local expect = require("expect")
local texts = require("texts")

local CLASS = "year 9|#%"
local WORD_FILE, TEXT_FILE = "=1+1.docx", "a|b %#`c`.txt"
local WORD_STUDENT, TEXT_STUDENT = "=1+1", "a|b %#`c`"
local COMMENT = 'Say "why" | 5% more'
local MAKE_DOCX = [[
import sys, docx
document = docx.Document()
for paragraph in sys.argv[2:]:
    document.add_paragraph(paragraph)
document.save(sys.argv[1])
]]

local function hand_in(editor)
  local body = vim.list_slice(texts.ONE_SIDED, 3)
  table.insert(body, 2, "")
  table.insert(body, 3, editor:scripted("[claim?: Mornings would also be calmer at home.]")[1])
  local folder = vim.fs.dirname(editor:write(("essays/%s/%s"):format(CLASS, TEXT_FILE), body))
  editor:write("essays/draft 1/" .. TEXT_FILE, vim.list_slice(body, 1, 3))
  editor:write(("essays/%s/list.txt"):format(CLASS), { "Eggs and milk.", "", "vim: set tw=33:" })
  editor:write(("essays/%s/torn.docx"):format(CLASS), { "PK" })
  local command =
    { texts.CLONE .. "/.venv/bin/python", "-c", MAKE_DOCX, folder .. "/" .. WORD_FILE }
  for _, line in ipairs(vim.list_slice(texts.ESSAY, 3)) do
    command[#command + 1] = line ~= "" and line or nil
  end
  expect.equal(vim.system(command):wait().code, 0)
  return folder
end

--- Each entry of the quickfix list, as "name: text".
local function listed(editor)
  return editor:watch([[
    return vim.tbl_map(function(entry)
      return entry.module .. ": " .. entry.text
    end, vim.fn.getqflist())
  ]])
end

local function go_to_essay(editor, name)
  editor:lua(
    [[
      local name = ...
      vim.cmd.cc({ count = vim.iter(ipairs(vim.fn.getqflist())):find(function(_, entry)
        return entry.module == name
      end) })
    ]],
    name
  )
end

--- The next prompt is answered with this text, and what it offered is kept in `offered`.
local function will_type(editor, text)
  editor:lua(
    [[
      local text = ...
      vim.ui.input = function(options, confirm)
        offered = options.default
        confirm(text)
      end
    ]],
    text
  )
end

return {
  {
    name = "a class goes from its folder, through review, to the report and the copies",
    alone = true,
    check = function(editor)
      local folder = hand_in(editor)
      editor:start({ init = "vim.o.modeline = true" })
      local file_name = editor:watch("return vim.fs.basename(vim.api.nvim_buf_get_name(0))")
      editor:command("Argls next")
      expect.contains(editor:told(), "No class is open.")

      editor:keys(":Argls class open ye<Tab><CR>")
      local told = expect.contains(editor:told(), "3 essays, 3 to review.")
      expect.contains(told, "Skipped torn.docx: ")
      expect.contains(editor:screen(), WORD_STUDENT .. "|")
      expect.contains(listed(editor)(), "list: ")
      expect.contains(listed(editor)(), TEXT_STUDENT .. ": 55% claim?: Mornings would")

      editor:command("Argls next")
      expect.equal(editor:state(), "ready")
      expect.equal(editor:lua("return #vim.lsp.get_clients()"), 1)
      expect.equal(editor:lua("return vim.fn.getqflist({ winid = 0 }).winid > 0"), true)

      go_to_essay(editor, TEXT_STUDENT)
      expect.equal(file_name(), "a|b %#`c`.md")
      expect.equal(editor:state(), "ready")
      local doubt = editor:lua("return vim.fn.getqflist()[vim.fn.getqflist({ idx = 0 }).idx].text")
      local words = doubt:match(": (%S+ %S+)")
      expect.equal(editor:text_from_cursor()():sub(1, #words), words)
      editor:command("Argls confirm")
      expect.lacks(listed(editor), TEXT_STUDENT .. ": " .. doubt)
      editor:command("Argls review")
      expect.lacks(listed(editor), TEXT_STUDENT)
      editor:command("Argls unreview")
      expect.contains(listed(editor), TEXT_STUDENT)

      go_to_essay(editor, "list")
      expect.equal(editor:lua("return { vim.bo.modeline, vim.bo.textwidth }"), { false, 0 })

      go_to_essay(editor, WORD_STUDENT)
      expect.equal(editor:state(), "ready")
      editor:go_to(texts.EVIDENCE)
      will_type(editor, "Which school was this?")
      editor:command("Argls comment")
      expect.contains(editor:told(), "The comment is saved.")
      editor:command("Argls review")
      expect.lacks(listed(editor), WORD_STUDENT)
      expect.contains(editor:screen(), "Class: 2 of 3 to review")

      editor:command([[Argls class report draft\ 1]])
      expect.contains(editor:told(), "argls-class/report/index.html")
      local search = { "grep", "-rq", "Which school was this", folder .. "/argls-class/report" }
      expect.equal(vim.system(search):wait().code, 0)
      expect.contains(vim.fn.readfile(folder .. "/argls-class/report/index.html"), "draft 1")
      editor:command("Argls class handback")
      expect.contains(editor:told(), "The feedback on ")
      expect.contains(vim.fn.readdir(folder .. "/argls-class/feedback"), "=1+1")

      vim.fn.delete(folder .. "/" .. WORD_FILE)
      editor:keys(":Argls class open ye<Tab><CR>")
      expect.contains(editor:told(), "2 not placed.")
      editor:command("Argls class unplaced")
      expect.contains(editor:told(), '=1+1: comment "Which school was this?" on ')
    end,
  },
  {
    name = "a class's comments are added, shown, edited and removed",
    check = function(editor)
      editor:command("Argls profile comments")
      editor:open()
      editor:go_to(texts.EVIDENCE)
      will_type(editor, COMMENT)
      editor:command("Argls comment")
      expect.contains(editor:screen(), "› Comment: " .. COMMENT)

      will_type(editor, "Whose?")
      editor:keys("v2e:Argls comment<CR>")
      expect.contains(editor:screen(), "› Comment: Whose?")
      expect.equal(editor:lua("return offered"), nil)
      will_type(editor, "How many?")
      editor:keys("lv2eh:Argls comment<CR>")
      expect.contains(editor:screen(), "› Comment: How many?")
      expect.equal(editor:lua("return offered"), "Whose?")
      expect.lacks(editor:screen()(), "Whose?")

      editor:command("Argls uncomment")
      expect.contains(expect.lacks(editor:screen(), "How many?"), COMMENT)
      will_type(editor, "")
      editor:command("Argls comment")
      expect.lacks(editor:screen(), "› Comment")
      expect.equal(editor:lua("return offered"), COMMENT)
      editor:command("Argls uncomment")
      expect.contains(editor:told(), "There is no comment here.")
    end,
  },
  {
    name = "a class's folder or archive is completed, whatever its name holds",
    check = function(editor)
      for _, name in ipairs({ "a `b`|%/c/x.txt", "a `b`|%/d.zip", "a `b`|%/e.txt" }) do
        editor:write("essays/in/" .. name, {})
      end
      local complete = "return vim.fn.getcompletion(..., 'cmdline')"
      local folder = [[in/a\ `b`\|%/]]
      expect.equal(editor:lua(complete, "Argls class open in/"), { folder })
      expect.equal(
        editor:lua(complete, "Argls class report first " .. folder),
        { folder .. "c/", folder .. "d.zip" }
      )
    end,
  },
}
