--!strict
-- Clause 4: settings.

local instrument = require("./instrument")

local function set(by: Holder, target: Holder, name: string, value: any)
    if is(by, "proposal") then
        call("proposals.flip", by, target, name, value)
        return
    end
    instrument.check_reach(by, target)
    local described = describe(name, target)
    check(described.setting, `{described.name} is not one of {target}'s settings`)
    check(
        target[described.name] ~= value,
        `{target}'s {described.name} is already {if value == nil then "nothing" else value}`
    )
    target[described.name] = value
    instrument.amended(by, target)
end

local AMEND = "(amend|modify) <contract: holder>"
local SETTING = "(setting|changing|flipping|raising|lowering|increasing|decreasing|reducing|making)"

-- "The Grid's Scimitar Damage" and "the Scimitar Damage setting" name the same.
local function bare(written: string, target: Holder): string
    local name = string.match(written, "'s (.+)$") or written
    for _, padding in { "^[Ii]ts ", "^[Tt]he ", "^value of ", "^[Tt]he ", "^setting ", " setting$" } do
        name = string.gsub(name, padding, "")
    end
    return describe(name, target).name
end

instruction {
    name = "set",
    clause = "4",
    help = "Change a contract's settings.",
    example = "Amend The Grid by setting Scimitar Damage to 3.",
    says = {
        `{AMEND} (by {SETTING}|to (set|change)) <name1: name> [from <former: name>] to <value1: name>`
            .. " [[and] <name2: name> to <value2: name> [[and] <name3: name> to <value3: name>]]",
        `{AMEND} (so|such) that <name1: name> (is|becomes|equals) <value1: name>`,
    },
    act = function(by, said)
        local target = said.contract
        for place = 1, 3 do
            if said[`name{place}`] then
                local name = bare(said[`name{place}`], target)
                local former = if place == 1 and said.former
                    then parse(target, name, said.former :: any)
                    else target[name]
                check(former == target[name], `{target}'s {name} is not {said.former}`)
                set(by, target, name, parse(target, name, said[`value{place}`]))
            end
        end
    end,
}

words {
    name = "shifting",
    values = { "raising", "lowering" },
    aliases = { increasing = "raising", decreasing = "lowering", reducing = "lowering" },
}

instruction {
    name = "shift",
    clause = "4",
    help = "Raise or lower a setting that holds a number.",
    example = "Amend The Grid by raising Scimitar Damage by 1.",
    says = { `{AMEND} by <shift: shifting> <name: name> by <amount: decimal>` },
    act = function(by, said)
        local target = said.contract
        local name = bare(said.name, target)
        check(type(target[name]) == "number", `{target}'s {name} is not a number`)
        set(by, target, name, target[name] + said.amount * (if said.shift == "raising" then 1 else -1))
    end,
}

instruction {
    name = "flip",
    clause = "4",
    help = "In a list of a contract's own amendments, change a setting.",
    example = "Set Scimitar Damage to 3.",
    says = { "@flip" },
    by = "contract",
    act = function(by, said)
        set(by, said.holder, said.switch, said.value)
    end,
}

return {}
