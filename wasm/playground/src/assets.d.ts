// What scripts/bundle.ts supplies. Addresses are relative to the importing module.

declare module "skillvet/skillvet.wasm" {
  const address: string;
  export default address;
}

declare const WORKER_ADDRESS: string;

declare const CATALOGUE: import("./catalogue.ts").Catalogue;
