import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { availableParallelism } from 'node:os';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { FastifyInstance } from 'fastify';
import { SERVER_LIMITS, type ServerLimits } from '../../api/limits.ts';
import { mapValues } from '../../core/schema/json.ts';
import { codeOf } from '../../loader/server-code.ts';
import { MAX_THREADS, threadsWith } from '../../loader/threads.ts';
import { checkAddress, isLoopback, listenError, namesOf, urlOf } from '../address.ts';
import { describeStoredWorld, loadStart, startDefaultWorld, type Start } from '../default-world.ts';
import { CliError } from '../failure.ts';
import { loadPluginFiles } from '../../loader/plugin-files.ts';
import { choice, pluginOption, readEnvironment, repeated, wholeNumber } from '../options.ts';
import { stopSignal } from '../signals.ts';
import { oneLine, print } from '../terminal/text.ts';
import { watch } from '../watch/index.ts';
import { PluginWatcher } from '../watch/plugins.ts';
import { ScenarioWatcher } from '../watch/scenario.ts';

interface ServeFlags extends ServerLimits {
  readonly port: number;
  readonly host: string;
  readonly plugin?: readonly string[];
  readonly threads?: number;
  readonly data?: string;
  readonly fresh?: boolean;
  readonly watch?: boolean;
  readonly empty?: boolean;
  readonly exitWithStdin?: boolean;
  readonly logLevel: string;
  readonly token?: string;
  readonly viewToken?: string;
  readonly auth: boolean;
  readonly allowOrigin?: readonly string[];
  readonly allowHost?: readonly string[];
}

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'];

/** An unset shell variable must not turn into "every address" or "this folder". */
function nonEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It cannot be empty.');
  return text;
}

function hostName(text: string): string {
  return nonEmpty(text)
    .toLowerCase()
    .replace(/^\[(.+)\]$/, '$1');
}

/** Adds `wildtick serve`. */
export function addServe(program: Command): void {
  const command = program
    .command('serve')
    .description('serve worlds over HTTP and WebSocket, starting with one named "default"')
    .argument('[scenario]', 'a scenario file, a built-in name, or a recording', 'meadow')
    .option('--port <n>', '0 takes any free one', wholeNumber(0, 65_535), 8080)
    .option('--host <address>', 'the address to listen on', hostName, '127.0.0.1')
    .addOption(pluginOption())
    .option(
      '--threads <n>',
      'worker threads for the worlds; 0 is none (default: one for each core, or 0 with --plugin)',
      wholeNumber(0, MAX_THREADS),
    )
    .option('--data <folder>', 'store worlds there, so that they outlive the process', nonEmpty)
    .option('--fresh', 'replace the stored "default" world with the scenario')
    .option('--watch', 'apply edits of the scenario file and of plugins to the live worlds')
    .addOption(new Option('--empty', 'make no "default" world').conflicts(['fresh', 'watch']))
    .option('--exit-with-stdin', 'stop when standard input ends, as when the parent process dies')
    .option('--log-level <level>', LOG_LEVELS.join(', '), choice(LOG_LEVELS), 'info')
    .optionsGroup('Access:')
    .option('--token <secret>', 'require this Bearer token')
    .option('--view-token <secret>', 'a second token, which may only read and watch')
    .option('--no-auth', 'allow a --host beyond loopback without a token')
    .option('--allow-origin <origin>', 'let pages of this origin call the server (repeatable)', repeated)
    .option('--allow-host <name>', 'let the server be reached under this name (repeatable)', repeated)
    .optionsGroup('Limits:')
    .addHelpText('after', '\nEach option can also be set in the environment, as in WILDTICK_PORT or WILDTICK_TOKEN.')
    .hook('preAction', (self) => readEnvironment(self))
    .action(serve);
  for (const [name, limit] of Object.entries(SERVER_LIMITS)) {
    const flag = `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()} <n>`;
    command.addOption(new Option(flag, limit.description).argParser(wholeNumber(1)).default(limit.default));
  }
  command.optionsGroup('Options:');
}

function checkAccess({ host, token, auth }: ServeFlags): void {
  if (token !== undefined && !auth) throw new CliError('--no-auth contradicts --token or WILDTICK_TOKEN. Keep one.');
  if (token !== undefined || !auth || isLoopback(host)) return;
  throw new CliError(`--host ${host} lets other machines in. Give --token or WILDTICK_TOKEN, or else --no-auth.`);
}

/** Returns the port that it got. */
async function listen(app: FastifyInstance, { host, port, logLevel }: ServeFlags): Promise<number> {
  await app.ready();
  // The start-up message says it better than Fastify's own line.
  app.log.level = 'silent';
  try {
    await app.listen({ host, port });
  } catch (error) {
    throw listenError(error, host, port);
  } finally {
    app.log.level = logLevel;
  }
  return (app.server.address() as AddressInfo).port;
}

function storageAndAccessLines({ data, host, token }: ServeFlags): string[] {
  const storage = data ? `Worlds are stored in ${data}.` : 'Worlds live in memory only. Give --data DIR to keep them.';
  if (isLoopback(host)) return token === undefined ? [storage] : [storage, 'Requests need the token.'];
  return [
    storage,
    `It listens on ${host}, for ${token ? 'those who have the token' : 'everybody: there is no token'}.`,
  ];
}

function watchLines(start: Start, scenario: string, { plugin = [] }: ServeFlags): string[] {
  return [
    ...(start.kind === 'file' ? [`Edits of ${scenario} apply to the live world.`] : []),
    ...(plugin.length > 0 ? [`Edits of ${plugin.join(', ')} are reloaded.`] : []),
  ];
}

async function serve(scenario: string, flags: ServeFlags): Promise<void> {
  checkAccess(flags);
  await checkAddress(flags.host, flags.port);
  const files = await loadPluginFiles(flags.plugin);
  const { catalog, digests } = await codeOf(files);
  // Each thread loads a plugin's file again, which one that keeps state of its own does not expect.
  const { threads = files.length > 0 ? 0 : availableParallelism() } = flags;
  const start = loadStart(scenario, catalog);
  if (flags.watch && start.kind !== 'file' && files.length === 0)
    throw new CliError(`--watch needs a scenario file, which ${scenario} is not, or --plugin.`);

  const [{ buildServer }, { createLog }] = await Promise.all([
    import('../../api/server.ts'),
    import('../terminal/log.ts'),
  ]);
  const log = await createLog(flags.logLevel);
  const { app, host } = await buildServer({
    catalog,
    digests,
    takesEdits: flags.watch,
    threads: threadsWith(threads, files),
    data: flags.data,
    token: flags.token,
    viewToken: flags.viewToken,
    allowOrigins: flags.allowOrigin,
    allowHosts: [...namesOf(flags.host), ...(flags.allowHost ?? [])],
    limits: mapValues(SERVER_LIMITS, (_, name) => flags[name as keyof ServerLimits]),
    logger: log,
  });
  try {
    const stop = stopSignal({ withStdin: flags.exitWithStdin });
    const started = flags.empty ? 'It makes no default world.' : await startDefaultWorld(host, start, flags.fresh);
    const url = urlOf(flags.host, await listen(app, flags));
    const world = started ?? (await describeStoredWorld(host, start));
    const watching = flags.watch ? watchLines(start, scenario, flags) : [];
    const lines = [
      `Wildtick is at ${url}`,
      world,
      ...watching,
      ...storageAndAccessLines(flags),
      `The HTTP API is at ${url}/docs`,
    ];
    print(...lines.map(oneLine));
    if (flags.watch) {
      const plugins = files.length > 0 ? new PluginWatcher(files, digests, host, log) : undefined;
      const scenarioFile = start.kind === 'file' ? new ScenarioWatcher(start.source, host, log) : undefined;
      // A reload may be waiting for a long step, which only closing ends.
      void watch(plugins, scenarioFile, stop);
    }
    if (!stop.aborted) await once(stop, 'abort');
  } finally {
    await app.close();
  }
}
