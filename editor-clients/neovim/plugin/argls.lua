if vim.g.loaded_argls then
  return
end
vim.g.loaded_argls = true

if vim.fn.has("nvim-0.11.3") == 0 then
  vim.notify("argls needs Neovim 0.11.3 or newer.", vim.log.levels.WARN)
  return
end

vim.api.nvim_create_user_command("Argls", function(call)
  require("argls.command").run(call.fargs)
end, {
  nargs = "*",
  bar = true,
  desc = "Show the structure of an argument",
  complete = function(lead, line, cursor)
    return require("argls.command").complete(lead, line:sub(1, cursor))
  end,
})

for _, name in ipairs({ "elements", "jump", "outline", "toggle" }) do
  vim.keymap.set("n", ("<Plug>(argls-%s)"):format(name), ("<Cmd>Argls %s<CR>"):format(name))
end

local group = vim.api.nvim_create_augroup("argls", {})

-- Events and not `on_attach`, which a user's own would replace.
for event, step in pairs({ LspAttach = "attached", LspDetach = "detached" }) do
  vim.api.nvim_create_autocmd(event, {
    group = group,
    callback = function(args)
      local client = vim.lsp.get_client_by_id(args.data.client_id)
      if client and client.name == "argls" then
        require("argls.buffers")[step](client, args.buf)
      end
    end,
  })
end

-- Neovim watches no files for a server on Linux.
vim.api.nvim_create_autocmd("BufWritePost", {
  group = group,
  pattern = "argls.toml",
  callback = function(args)
    require("argls.settings").file_written(args.buf)
  end,
})
