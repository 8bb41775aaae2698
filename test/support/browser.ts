import { chromium, type Browser, type Page } from 'playwright-core';
import { findProgram, needProgram } from './programs.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** They keep Chromium from calling home, which stalls it on a machine without a network. */
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** The system's Chromium, headless; the caller closes it. Given a test's context, it skips that test if there is none. */
export function launchBrowser(context?: { skip(note: string): never }, flags: string[] = []): Promise<Browser> {
  const executablePath = context ? needProgram(context, ...NAMES) : findProgram(...NAMES);
  if (!executablePath) throw new Error('Install chromium, or put it on PATH.');
  return chromium.launch({ executablePath, args: [...FLAGS, ...flags] });
}

/** A list that collects a page's uncaught exceptions and console errors from now on. */
export function errorsOf(page: Page): string[] {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`);
  });
  return errors;
}
