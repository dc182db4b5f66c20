/** The flags of `skillvet check`. With no preset, the configuration or the default applies. */
export interface Settings {
  presets: string[];
  hosts: string[];
  flags: string[];
}

export const NO_SUPPRESSIONS = "--no-suppressions";
export const CONFIG_NAME = "skillvet.toml";
export const CONFIG_FLAG = "--config=";

export function toArgs({ presets, hosts, flags }: Settings): string[] {
  return [...presets.flatMap((name) => ["--preset", name]), ...hosts.flatMap((name) => ["--host", name]), ...flags];
}

/** Returns the flags that `skillvet hosts` takes too. */
export function toHostArgs({ hosts, flags }: Settings): string[] {
  return toArgs({ presets: [], hosts, flags: flags.filter((flag) => flag.startsWith(CONFIG_FLAG)) });
}

export function fromArgs(args: readonly string[]): Settings {
  const settings: Settings = { presets: [], hosts: [], flags: [] };
  const lists = new Map([
    ["--preset", settings.presets],
    ["--host", settings.hosts],
  ]);
  const pending = [...args];
  for (let arg = pending.shift(); arg !== undefined; arg = pending.shift()) {
    const [flag = "", joinedValue] = arg.split("=");
    const list = lists.get(flag);
    if (list) list.push(...((joinedValue ?? pending.shift())?.split(",") ?? []));
    else settings.flags.push(arg);
  }
  return settings;
}
