"""What every page uses: form fields, paging, refusals, Markdown and middleware."""
