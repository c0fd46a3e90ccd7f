--!strict
-- Edits a text. It knows nothing of rules, or of the words in which an edit is asked for.

local quotation = require("lib/quotation")

-- `operation` is a key of OPERATIONS, and `new` the words that it brings.
-- With no `quoted` words it works on the whole text. `which` chooses among several instances of them.
export type Edit = { operation: string, new: string?, quoted: string?, which: string? }

local function joined(left: string, right: string): string
    return left .. (if right:match("^[,.;:)]") then "" else " ") .. right
end

-- Closes the gap that a deletion leaves, keeping the larger of the breaks around it.
local function closed(head: string, tail: string): string
    local left, right = head:match("^(.*%S)") or "", tail:match("%S.*$") or ""
    local before, after = head:sub(#left + 1), tail:sub(1, #tail - #right)
    if left == "" or right == "" or (after == "" and right:match("^[,.;:)]")) then
        return left .. right
    end
    local _, breaks_before = before:gsub("\n", "")
    local _, breaks_after = after:gsub("\n", "")
    return left .. (if breaks_after > breaks_before or before == "" then after else before) .. right
end

local function paragraphs(first: string, second: string): string
    return if first == "" or second == "" then first .. second else `{first}\n\n{second}`
end

-- Each gives what takes the place of a part.
local OPERATIONS: { [string]: (part: string, new: string) -> string } = {
    replace = function(_, new)
        return new
    end,
    delete = function()
        return ""
    end,
    append = paragraphs,
    prepend = function(part, new)
        return paragraphs(new, part)
    end,
    ["insert after"] = joined,
    ["insert before"] = function(part, new)
        return joined(new, part)
    end,
}

local editor = {}

-- Gives the new text, or fails the step if the edit does not fit. `name` is what a refusal calls the text.
function editor.apply(text: string, edit: Edit, name: string): string
    local spans = if edit.quoted
        then quotation.locate(text, edit.quoted, edit.which, name)
        else { { first = 1, last = #text } }
    -- From the end, so that the earlier spans stay true.
    for index = #spans, 1, -1 do
        local first, last = spans[index].first, spans[index].last
        local head, tail = text:sub(1, first - 1), text:sub(last + 1)
        local new = OPERATIONS[edit.operation](text:sub(first, last), edit.new or "")
        text = if new == "" then closed(head, tail) else head .. new .. tail
    end
    return text
end

return editor
