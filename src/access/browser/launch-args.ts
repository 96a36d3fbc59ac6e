/** Keeps Chromium from calling home: Siku's only traffic should be to the sites that it was asked to visit. */
export const QUIET_ARGS: readonly string[] = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--no-pings',
  // WebRTC would otherwise pass by a proxy, and so by a site crawl's address guard. The headless shell has its own switch.
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
];

/** Every name but loopback fails to resolve, so a saved page cannot load the outside scripts that it links to. */
export const LOOPBACK_ONLY_ARGS: readonly string[] = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.*, EXCLUDE ::1',
];

/** No name or address resolves, loopback included, and the system's proxy is not asked in their place. */
export const OFFLINE_ARGS: readonly string[] = ['--host-resolver-rules=MAP * ~NOTFOUND', '--no-proxy-server'];

/** Chromium heeds only the last such list, so this one repeats those of Playwright's that a crawl relies on. */
const DISABLED_FEATURES = [
  // It builds a new frame and compositor for each page of a tab, which costs a quarter of the browser's time.
  'RenderDocument',
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'TcpPortRandomizationWin',
  'ThirdPartyStoragePartitioning',
  'msEdgeUpdateLaunchServicesPreferredVersion',
  'msForceBrowserSignIn',
];

export const HEADLESS_ARGS: readonly string[] = [
  // A person needs the pictures of a challenge; a crawl needs none.
  '--blink-settings=imagesEnabled=false',
  `--disable-features=${DISABLED_FEATURES.join(',')}`,
];
