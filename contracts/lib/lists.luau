--!strict
-- Lists as players write them.

local lists = {}

local function trimmed(text: string): string
    local bare = text:gsub("“", '"'):gsub("”", '"'):gsub("^%s*[-*]%s", ""):gsub("^%s*%d+[.)]%s", "")
    return bare:match('^[%s"]*(.-)[%s"]*$') or ""
end

-- The items of "a, b or c", of "[a, b]", of "a > b" or of lines. "fish and chips, or soup" has two.
function lists.items(written: string): { string }
    local text = written:gsub("^[%s%[{]*", ""):gsub("[%]}.?%s]*$", "")
    local is_marked = text:find("\n%s*[-*]%s") or text:find("\n%s*%d+[.)]%s")
    local is_in_lines = is_marked or text:find("\n") and not text:find(",") and not text:find("%sor%s")
    local is_set_off = is_in_lines or written:find("^%s*%[") and text:find(",")
    text = if is_in_lines then text:gsub("\n", ";") else text:gsub("%s+", " ")
    text = text:gsub(" *>", ","):gsub(",? then ", ",")
    local mark = if text:find(";") then ";" else ","
    local parts = text:split(mark)
    local last = parts[#parts]
    local joined = last:match("^%s+or%s(.*)") or last:match("^%s+and%s(.*)")
    if joined then
        parts[#parts] = joined
    elseif not is_set_off then
        table.remove(parts)
        for _, part in last:split(if last:find(" or ") then " or " else " and ") do
            table.insert(parts, part)
        end
    end
    local items = {}
    for _, part in parts do
        if trimmed(part) ~= "" then
            table.insert(items, trimmed(part))
        end
    end
    return items
end

-- After a colon, the words run to the end of their paragraph. "Dr. Who" ends no sentence.
function lists.doubt_more_sentences(written: string)
    if written:find("%a%a%a[.!]%s+%u") then
        hold("the list may run on into another sentence; leave a blank line after it")
    end
end

-- Parts a question from its answers: "dinner: pizza or soup", "Shall we? Yes or no".
function lists.headed(written: string): (string?, { string })
    local text = written:gsub("^%s*{", ""):gsub("[}%s]*$", "")
    for _, form in
        { "^(.-)%s+with the options%A(.*)$", "^(.-)%s*{(.*)$", "^(.-):%s(.*)$", '^(.-%?)"?%s(.*)$' }
    do
        local heading, rest = text:match(form)
        if heading and rest then
            local question, items = lists.headed(rest)
            local whole = trimmed(`{trimmed(heading)}{if question then `: {question}` else ""}`)
            return if whole ~= "" then whole else nil, items
        end
    end
    return nil, lists.items(text)
end

-- "Ada, Bo and Cy", or "nobody".
function lists.listed(items: { string }): string
    if #items < 2 then
        return items[1] or "nobody"
    end
    return `{table.concat(items, ", ", 1, #items - 1)} and {items[#items]}`
end

return lists
