--!strict
-- Lists as players write them.

local lists = {}

-- The items of "a, b or c", of "[a, b]" or of lines. "fish and chips, or soup" has two.
function lists.items(written: string): { string }
    local text = written:gsub("^%s*[%[{]", ""):gsub("[%]}.?]*%s*$", ""):gsub("\n%s*[-*]?", ",")
    local before, last = text:match("^(.*,)([^,]*)$")
    local joint = if (last or text):find("%sor%s") then "%sor%s" else "%sand%s"
    text = (before or "") .. (last or text):gsub(joint, ",")
    local items = {}
    for _, part in text:split(",") do
        local item = part:match('^%s*"?(.-)"?%s*$') or ""
        table.insert(items, if item ~= "" then item else nil)
    end
    return items
end

return lists
