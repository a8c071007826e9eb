if vim.g.loaded_argls then
  return
end
vim.g.loaded_argls = true

if vim.fn.has("nvim-0.11.3") == 0 then
  vim.notify("argls needs Neovim 0.11.3 or newer.", vim.log.levels.WARN)
  return
end

vim.api.nvim_create_user_command("Argls", function(call)
  require("argls.command").run(call)
end, {
  nargs = "*",
  bar = true,
  range = true,
  desc = "Show and correct the structure of an argument",
  complete = function(lead, line, cursor)
    return require("argls.command").complete(lead, line:sub(1, cursor))
  end,
})

for modes, names in pairs({
  n = "checklist confirm elements jump link next outline paragraphs review split toggle undo",
  nx = "comment dismiss fix merge parse tag",
}) do
  for name in names:gmatch("%S+") do
    local command = ("<Cmd>Argls %s<CR>"):format(name)
    vim.keymap.set(vim.split(modes, ""), ("<Plug>(argls-%s)"):format(name), command)
  end
end
vim.keymap.set("x", "<Plug>(argls-marker)", "<Cmd>Argls markers add<CR>")

local group = vim.api.nvim_create_augroup("argls", {})

-- Events and not `on_attach`, which a user's own would replace.
vim.api.nvim_create_autocmd({ "LspAttach", "LspDetach", "LspProgress" }, {
  group = group,
  callback = function(args)
    local client = vim.lsp.get_client_by_id(args.data.client_id)
    if not client or client.name ~= "argls" then
      return
    elseif args.event == "LspAttach" then
      require("argls.buffers").attached(client, args.buf)
    elseif args.event == "LspDetach" then
      require("argls.buffers").detached(client, args.buf)
    else
      require("argls.jobs").progressed(client, args.data.params)
    end
  end,
})

-- What a class imports is its students' text, which must set no option.
vim.api.nvim_create_autocmd("BufReadPre", {
  group = group,
  pattern = "*/argls-class/*",
  command = "setlocal nomodeline",
})

-- Neovim watches no files for a server on Linux.
vim.api.nvim_create_autocmd("BufWritePost", {
  group = group,
  pattern = "argls.toml",
  callback = function(args)
    require("argls.settings").file_written(args.buf)
  end,
})
