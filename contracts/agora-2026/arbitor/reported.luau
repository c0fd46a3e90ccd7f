--!strict
-- Takes the cases and the interested judges from a report that a person wrote.

local docket = require("./docket")

-- The words before each of a case's dates.
local DATED: { [string]: string } =
    { Called = "Called by [^\n]-", Assigned = "Assigned to [^\n]-", Judged = "Judged[^\n]-" }

local function person_called(written: string): Holder
    local name = written:gsub("%s*[[(].*", ""):gsub("%s%s.*", ""):gsub(",? [Dd]ue .*", "")
    return find(name, "person") or create("person", name)
end

local function case_numbered(number: number): Holder
    local case = find(`CFJ {number}`) or create("cfj", `CFJ {number}`)
    case.Number = number
    this()["Last Number"] = math.max(this()["Last Number"], number)
    return case
end

local function judgement_in(words: string): string?
    for word in words:gmatch("%u+") do
        if table.find(docket.JUDGEMENTS, word) then
            return word
        end
    end
    return nil
end

-- Of a date such as "08 Mar 2026".
local function day_in(case: Holder, words: string): Time?
    local day, month, year = words:match("(%d+) (%a%a%a)%a* (%d%d%d%d)")
    local place = month and ("JanFebMarAprMayJunJulAugSepOctNovDec"):find(month, 1, true)
    return place
        and parse(
            case,
            "Judged",
            string.format("%s-%02d-%02d", year or "", (place + 2) // 3, tonumber(day) or 1)
        )
end

-- `words` are such as "Assigned to Ada", and `below` has the statement and perhaps more of them.
local function take_case(number: number, words: string, below: string)
    local all = `{words}\n{below}`
    local judgement = judgement_in(words)
    local judge = all:match("[Aa]ssigned to ([^\n]-) on %d")
        or all:match("Judged by ([^\n]-) on %d")
        or words:match("[Aa]ssigned to (.*)")
        or judgement and words:match(" by (.*)")
    if not (judge or judgement or words:lower():find("unassigned")) then
        return
    end
    local case, statement = case_numbered(number), {}
    for line in below:gmatch("[^\n]+") do
        if line:match("^%s") and not line:find("://") then
            table.insert(statement, line:match("^%s*(.*%S)") or "")
        end
    end
    local caller = all:match("Called by ([^\n]-) on %d")
    case.Statement = case.Statement or (if #statement > 0 then table.concat(statement, " ") else nil)
    case.Caller = case.Caller or caller and person_called(caller)
    case.Judge = if judge then person_called(judge) else case.Judge
    case.Judgement = judgement or case.Judgement
    for switch, before in DATED do
        local day = all:match(`{before} on (%d+%-%d+%-%d+)`)
        case[switch] = case[switch] or day and parse(case, switch, day)
    end
    if case.Assigned and not case["Judge By"] then
        case["Judge By"] = start_of("week", case.Assigned) + 2 * WEEK
    end
    local day = day_in(case, words)
    if day and judgement then
        case.Judged = case.Judged or day
    elseif day and words:find("[Dd]ue") then
        case["Judge By"] = day + DAY
    end
    docket.settle(case)
    say(`{case}, {case.Judgement or case.Status:lower()}{if case.Judge then ` ({case.Judge})` else ""}`)
end

local function take_judge(name: string)
    local judge = person_called(name)
    judge.Judging = "Interested"
    say(`{judge} will judge`)
end

on {
    name = "cases as reported",
    event = "report item",
    run = function(item)
        local heading = item.headings[#item.headings] or ""
        local number, status = heading:match("^CFJ (%d+): (.*)")
        if item.office ~= "Arbitor" then
            return
        elseif number and status then
            take_case(tonumber(number) :: number, status, item.text)
        elseif item.fields["due (utc)"] and (item.fields.case or ""):match("^CFJ %d+$") then
            local case = case_numbered(tonumber(item.fields.case:sub(5)) :: number)
            case["Judge By"] = parse(case, "Judge By", item.fields["due (utc)"])
            say(`{case} is due at {date(case["Judge By"])}`)
        elseif heading:lower():find("^interested") then
            if item.fields.judge then
                take_judge(item.fields.judge)
            end
            -- A line in brackets or with a colon starts a list of another kind.
            for name in
                (`\n{item.text}`):gsub("\n%s*%(.*", ""):gsub("\n[^\n]*:.*", ""):gmatch("\n%s*%d+ +([^\n]+)")
            do
                take_judge(name)
            end
        else
            -- Each case starts at the margin with its number, and the lines below it are indented.
            local text = (`\n{item.text}`):gsub("\nCFJ ", "\n"):gsub("\n(%S)", "\0%1")
            for own, words, below in text:gmatch("%z(%d+):? +([^\n%z]*)([^%z]*)") do
                take_case(tonumber(own) :: number, words or "", below or "")
            end
        end
    end,
}

return {}
