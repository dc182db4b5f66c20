#!/bin/sh
# Formats the file that the agent has just written.
jq -r .tool_input.file_path | xargs npx prettier --write
