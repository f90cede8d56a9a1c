// A throwaway PostgreSQL cluster on loopback, from Debian's pg_virtualenv. It ends with us.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";

export const hasPostgres = !spawnSync("pg_virtualenv", ["-h"]).error;

let cluster;

async function startCluster() {
  // By itself, pg_virtualenv would switch fsync off.
  const options = ["-t", "-i", "--encoding=UTF8 --locale=C", "-o", "fsync=on"];
  const hold = 'echo "postgresql://$PGUSER:$PGPASSWORD@$PGHOST:$PGPORT"; cat';
  const holder = spawn("pg_virtualenv", [...options, "sh", "-c", hold], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  for await (const line of createInterface(holder.stdout)) {
    if (line.startsWith("postgresql://")) return { url: line, holder };
  }
  throw new Error("PostgreSQL did not start.");
}

/** The URL of an empty database. */
export async function newDatabase() {
  cluster ??= await startCluster();
  const name = `nodice_${randomUUID().replaceAll("-", "")}`;
  execFileSync("psql", ["-q", `${cluster.url}/postgres`, "-c", `CREATE DATABASE ${name}`]);
  return `${cluster.url}/${name}`;
}

export function stopPostgres() {
  cluster?.holder.stdout.resume();
  cluster?.holder.stdin.end();
}
