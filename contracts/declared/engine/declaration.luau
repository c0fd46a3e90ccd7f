--!strict
-- An office's TOML file takes the place of this empty declaration. docs/authors/offices.md describes the keys.

-- It comes to `count`, and `per_x` more for each of the X that a player chooses to pay.
-- `asset` is nil where the kind is open, and `kinds` may then be "own", "different" or "alike".
type Amount = {
    count: number,
    per_x: number,
    family: string,
    asset: string?,
    kinds: string?,
    is_switch: boolean,
    is_foreign: boolean,
}
type Scaling = { what: Amount, by: number, round: string? }

type Asset = {
    name: string,
    called: { string },
    kinds: any,
    aliases: { [string]: string },
    format: string?,
    owners: { string }?,
    fixed: boolean,
    indestructible: boolean,
    listed: boolean,
}
type Kept = {
    name: string,
    called: { string },
    of: string?,
    type: string?,
    values: { string }?,
    default: any,
    min: number?,
    max: number?,
    flipped_by: string?,
}
type Unit = {
    name: string,
    called: { string },
    of: string,
    switch: string,
    target: string?,
    default: number,
    divisor: number,
    round: string?,
    round_first: boolean,
}
type Payday = {
    name: string,
    every: string,
    to: string,
    times: string?,
    clears: { string },
    scales: Scaling?,
    gives: { Amount },
    inactive: boolean,
}
type Notice = { name: string, scales: Scaling, once_per: string?, due_days: number? }
type Reward = {
    name: string,
    called: { string },
    gives: { Amount },
    one_of: boolean,
    at_most: boolean,
    given_by: string,
    once_per: string?,
    days_apart: number?,
    unless_granted: boolean,
}
type Deal = {
    name: string,
    to: { string },
    prices: { Amount },
    x: { number }?,
    gives: { Amount },
    scarcity: { { from: number, count: number } },
    at_most: boolean,
    multiples: boolean,
    limit: Allowance?,
    about: string?,
    example: string?,
}

type Declaration = {
    id: string,
    office: string,
    report: string,
    title: string,
    accounts: { string },
    granted_by: { string },
    complete: boolean,
    concerns: { string },
    headings: { [string]: string }?,
    assets: { Asset },
    switches: { Kept },
    units: { Unit },
    paydays: { Payday },
    notices: { Notice },
    rewards: { Reward },
    sales: { Deal },
    fees: { Deal },
}

local declaration: Declaration = {
    id = "recordkeepor",
    office = "Recordkeepor",
    report = "records",
    title = "Records",
    accounts = {},
    granted_by = {},
    complete = false,
    concerns = {},
    assets = {},
    switches = {},
    units = {},
    paydays = {},
    notices = {},
    rewards = {},
    sales = {},
    fees = {},
}
return declaration
