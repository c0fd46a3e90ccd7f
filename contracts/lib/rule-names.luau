--!strict
-- Finds the rule that a clause names. The game's rules are the class "rule", with a Title and a Text.

local places = require("lib/places")

-- `title` is known to be a title, whereas `name` may be anything's. `containing` is some of its text.
export type Named = { number: string?, title: string?, name: string?, containing: string? }

-- A title less alike than this is not a near miss.
local LEAST_LIKENESS = 0.7

local names = {}

local function folded(title: string?): string
    return (string.lower(title or ""):gsub("[“”‘’]", ""):gsub("^the ", ""):gsub("[%s%p]+", ""))
end

local function is_titled(rule: Holder, title: string): boolean
    return folded(rule.Title) == folded(title) or folded(rule["Former Title"] or "\0") == folded(title)
end

function names.titled(title: string): { Holder }
    local present, former = {}, {}
    for _, rule in members("rule") do
        if is_titled(rule, title) then
            table.insert(if folded(rule.Title) == folded(title) then present else former, rule)
        end
    end
    return if #present > 0 then present else former
end

function names.containing(words: string): { Holder }
    local found = {}
    for _, rule in members("rule") do
        if #search(rule.Text or "", words, true).spans > 0 then
            table.insert(found, rule)
        end
    end
    return found
end

function names.nearest(title: string): Holder?
    local best: Holder?, most = nil, LEAST_LIKENESS
    for _, rule in members("rule") do
        local own = rule.Title or ""
        local likeness = (search(own, title).likeness + search(title, own).likeness) / 2
        if likeness >= most then
            best, most = rule, likeness
        end
    end
    return best
end

local function by_title(title: string, is_sure: boolean, accepted: boolean?): Holder
    local found = names.titled(title)
    if #found > 1 then
        hold(`{#found} rules are titled "{title}", and it does not say which`)
    elseif found[1] then
        return found[1]
    end
    local missing, near = `no rule is titled "{title}"`, names.nearest(title)
    if not near then
        return if is_sure then fail(missing) else hold(missing)
    end
    places.doubt(accepted, missing, `take {near}, "{near.Title}"`)
    return near
end

local function by_number(number: string, title: string?, accepted: boolean?): Holder
    local rule = find(`Rule {number}`)
    if rule and is(rule, "rule") then
        if title and not is_titled(rule, title) then
            places.doubt(accepted, `{rule} is titled "{rule.Title}", not "{title}"`, "go by the number")
        end
        return rule
    end
    local missing = if rule then `{rule} is not a rule any more` else `there is no Rule {number}`
    local titled = if title then names.titled(title) else {}
    check(#titled == 1, missing)
    places.doubt(accepted, missing, `take {titled[1]}, which has that title`)
    return titled[1]
end

-- A rule that has been given a new title may have been given a new purpose, which its repeal would overlook.
function names.doubt_former_title(rule: Holder, named: Named?, accepted: boolean?)
    local title = named and named.title
    if title and is_titled(rule, title) and folded(rule.Title) ~= folded(title) then
        places.doubt(accepted, `{rule} is now titled "{rule.Title}", not "{title}"`, "repeal it all the same")
    end
end

-- It may be some other holder, if that has the very name.
function names.meant(named: Named, accepted: boolean?): Holder
    if named.number then
        return by_number(named.number, named.title, accepted)
    elseif named.containing then
        local found = names.containing(named.containing)
        return if #found == 1 then found[1] else hold(`{#found} rules contain that text`)
    end
    local other = named.name and find(named.name)
    local title = named.title or named.name or ""
    if other and is(other, "contract") and #names.titled(title) > 0 then
        hold(`both a rule and a contract are called "{title}"`)
    end
    return if other and #names.titled(title) == 0
        then other
        else by_title(title, named.title ~= nil, accepted)
end

return names
