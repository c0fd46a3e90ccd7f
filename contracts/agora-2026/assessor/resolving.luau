--!strict
-- Rule 208: the Assessor's notice, which resolves one referendum or many.

type Part = { number: number, text: string }

local MOST_IN_RANGE = 100
-- Around the numbers in "the decisions to adopt each of Proposals 1 to 3, as follows".
local HARMLESS = "the a to on of for whether adopt adoption proposal proposals p each all and as is are with an "
    .. "outcome outcomes result these those below following listed follows hereby in this table shown "

local function outcomes_in(text: string): { string }
    local found = {}
    for _, outcome in { "ADOPTED", "REJECTED", "FAILED QUORUM" } do
        if text:upper():gsub("%s+", " "):find(`%f[%a]{outcome}%f[%A]`) then
            table.insert(found, outcome)
        end
    end
    return found
end

local function numbers_in(written: string): { number }
    local numbers = {}
    local words = written
        :lower()
        :gsub("(%d)%s*to%s*(%d)", "%1-%2")
        :gsub("(%d)%s*through%s*(%d)", "%1-%2")
        :gsub('".-"', "")
    for first, last in words:gsub("%s*%-%s*", "-"):gmatch("(%d+)%-?(%d*)") do
        local from, digits = tonumber(first) :: number, last :: string
        -- "9346-50".
        local to =
            tonumber((first :: string):sub(1, math.max(0, #(first :: string) - #digits)) .. digits) :: number
        if to < from or to - from > MOST_IN_RANGE then
            hold(`{first}-{last} is no range of proposals`)
        end
        for number = from, to do
            table.insert(numbers, number)
        end
    end
    for word in words:gsub("failed%s+quorum", ""):gsub("adopted", ""):gsub("rejected", ""):gmatch("%a+") do
        if not (` {HARMLESS}`):find(` {word} `, 1, true) then
            hold(`the daemon does not know what "{word}" means here; give the numbers and the outcome`)
        end
    end
    return numbers
end

-- What the notice says of each proposal: from a line that starts with its number to the next such line. Its texts are left out.
local function parts_of(notice: string): { Part }
    local parts: { Part }, by_number: { [number]: Part }, current: Part? = {}, {}, nil
    local is_in_text = false
    for _, line in notice:split("\n") do
        local heading = line:lower():match("^%s?proposal #?(%d+)")
        local row = line:match("^%s*(%d%d%d+)%p?%s+%S") or line:match("^%s*(%d+)  ")
        local number = tonumber(heading or row or "")
        is_in_text = line:match("^ID:? +%d+%s*$") ~= nil or is_in_text and not line:match("^PROPOSAL %d")
        if is_in_text or line:match("^%[%s*$") then
            current = nil
        elseif number then
            current = by_number[number] or { number = number, text = "" }
            if not by_number[number] then
                table.insert(parts, current :: Part)
            end
            by_number[number] = current :: Part
            -- A title can have any words, so only the end of its line is heeded.
            line = if heading
                then line:gsub("%b()", ""):gsub('".-"', "")
                else line:match(".*%s%s(%S.*)") or line
        end
        if current then
            current.text ..= `{line}\n`
            current = if row then nil else current
        end
    end
    return parts
end

local function resolve(assessor: Holder, number: number, outcome: string?, part: string, notice: string)
    local proposal, is_followed = find(`Proposal {number}`), (installed("assessor") :: Installed).followed
    if proposal and is(proposal, "decision") then
        local given = { outcome = outcome, notice = part, trusted = is_followed }
        outcome = call("decisions.resolve", proposal, assessor, given)
    else
        call("offices.exercise", "Assessor", assessor)
        if not (is_followed and outcome) then
            hold(`the daemon has seen no distribution of Proposal {number}`)
        end
        check(not proposal or proposal.Status == "Pool", `Proposal {number} has already been resolved`)
        call("decisions.follow", part)
    end
    call("promotor.conclude", number, outcome, notice)
    proposal = named(`Proposal {number}`)
    local votes: any = { FOR = proposal.For or 0, AGAINST = proposal.Against or 0, PRESENT = 0 }
    emit("proposal resolved", { proposal = proposal :: Holder, votes = votes })
end

local LEAD = "resolve [(each|all) [of]] [the|these] [following|below] [agoran]"

action {
    name = "resolve",
    clause = "1",
    help = "As Assessor, resolve referenda whose voting has closed. `report resolution` drafts the notice.",
    example = "I resolve the decision to adopt Proposal 9400 as ADOPTED.",
    says = { `{LEAD} (decision|decisions|referendum|referenda|proposal|proposals) [<what: words>]` },
    tags = { "notice" },
    act = function(assessor, said)
        local written: string = said.what or ""
        -- The tally may be in the sentence itself.
        local cut = written:find("[:;(]")
            or written:find(",? with %d")
            or written:find(",? by %d")
            or #written + 1
        local what, notice = written:sub(1, cut - 1), `{written:sub(cut)}\n{said.notice or ""}`
        local numbers, parts, stated =
            numbers_in(what), parts_of(notice), outcomes_in((what:gsub('".-"', "")))
        local texts: { [number]: string } = {}
        for _, part in parts do
            texts[part.number] = part.text
        end
        if #numbers == 0 then
            for _, part in parts do
                table.insert(numbers, part.number)
            end
        end
        if #numbers == 0 or #stated > 1 then
            hold(
                "it is not clear which proposal has which outcome; give each a line, as in `report resolution`"
            )
        end
        for _, number in numbers do
            local part = if #numbers == 1
                    and #parts <= 1
                    and not texts[number]
                then notice
                else texts[number] or ""
            local outcomes = outcomes_in(`{stated[1] or ""} {part:match("OUTCOME:([^\n]*)") or part}`)
            if #outcomes > 1 then
                hold(`it gives Proposal {number} more than one outcome`)
            end
            resolve(assessor, number, outcomes[1], part, notice)
        end
    end,
}

return {}
