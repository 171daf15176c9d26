-- Neovim 0.11 reads lsp/thoughtlint.lua only once a file has a filetype, which a first `.log` or `.mdx` has not.
if vim.fn.has("nvim-0.11") == 1 then
  local _ = vim.lsp.config.thoughtlint
end
