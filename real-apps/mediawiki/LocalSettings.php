<?php
// What the installer wrote, then Redis for every cache, and nothing that leaves the machine.

$folder = getenv( 'WIKI_FOLDER' );
require "$folder/LocalSettings.php";

$wgServer = 'http://127.0.0.1:' . ( $_SERVER['SERVER_PORT'] ?? 80 );

$wgObjectCaches['redis'] = [
	'class' => RedisBagOStuff::class,
	'servers' => [ '127.0.0.1:' . getenv( 'WIKI_REDIS_PORT' ) ],
	'persistent' => true,
];
$wgMainCacheType = 'redis';
$wgParserCacheType = 'redis';
$wgMessageCacheType = 'redis';
$wgSessionCacheType = 'redis';

$wgPingback = false;
$wgUseInstantCommons = false;
$wgEnableEmail = false;
$wgEnableDnsBlacklist = false;
$wgAllowExternalImages = false;

// Debian's defaults are under /var.
$wgCacheDirectory = "$folder/cache";
$wgTmpDirectory = $folder;
$wgDBerrorLog = false;
$wgDebugLogGroups = [];
$wgLocalisationCacheConf['store'] = 'array';

// Every visitor comes from one address, and hashing passwords would take the cores.
$wgRateLimits = [];
$wgPasswordAttemptThrottle = [];
$wgPasswordConfig['pbkdf2']['cost'] = '100';

// As on most busy wikis, web requests run no jobs.
$wgJobRunRate = 0;
